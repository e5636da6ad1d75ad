// Selection of vector arithmetic. An operand whose lanes are all equal is taken from a core
// register where there is a row for that, which saves a VDUP and one of the eight Q registers.
#include "backend/armv81m/select/vector.h"

typedef struct {
    InstKind vector, scalar; // by the kind of the last operand
    bool is_unsigned;
} VectorRows;

#define BOTH(name) INST_##name, INST_##name##_R
#define ONLY(name) INST_##name, INST_NONE

static const VectorRows plain_rows[OP_COUNT] = {
    [OP_ADD] = {BOTH(VADD), false},          [OP_SUB] = {BOTH(VSUB), false},
    [OP_MUL] = {BOTH(VMUL), false},          [OP_AND] = {ONLY(VAND), false},
    [OP_OR] = {ONLY(VORR), false},           [OP_XOR] = {ONLY(VEOR), false},
    [OP_CLZ] = {ONLY(VCLZ), false},          [OP_SMIN] = {ONLY(VMIN), false},
    [OP_SMAX] = {ONLY(VMAX), false},         [OP_UMIN] = {ONLY(VMIN), true},
    [OP_UMAX] = {ONLY(VMAX), true},          [OP_ABS] = {ONLY(VABS), false},
    [OP_ABS_SAT] = {ONLY(VQABS), false},     [OP_SABD] = {ONLY(VABD), false},
    [OP_UABD] = {ONLY(VABD), true},          [OP_SADD_SAT] = {BOTH(VQADD), false},
    [OP_UADD_SAT] = {BOTH(VQADD), true},     [OP_SSUB_SAT] = {BOTH(VQSUB), false},
    [OP_USUB_SAT] = {BOTH(VQSUB), true},     [OP_SHADD] = {BOTH(VHADD), false},
    [OP_UHADD] = {BOTH(VHADD), true},        [OP_SRHADD] = {ONLY(VRHADD), false},
    [OP_URHADD] = {ONLY(VRHADD), true},      [OP_SHSUB] = {BOTH(VHSUB), false},
    [OP_UHSUB] = {BOTH(VHSUB), true},        [OP_SMULH] = {ONLY(VMULH), false},
    [OP_UMULH] = {ONLY(VMULH), true},        [OP_SRMULH] = {ONLY(VRMULH), false},
    [OP_URMULH] = {ONLY(VRMULH), true},      [OP_QDMULH] = {BOTH(VQDMULH), false},
    [OP_QRDMULH] = {BOTH(VQRDMULH), false},  [OP_SMUL_WIDE] = {ONLY(VMULLB), false},
    [OP_UMUL_WIDE] = {ONLY(VMULLB), true},   [OP_FADD] = {BOTH(VADD_F), false},
    [OP_FSUB] = {BOTH(VSUB_F), false},       [OP_FMUL] = {BOTH(VMUL_F), false},
    [OP_FNEG] = {ONLY(VNEG_F), false},       [OP_FABS] = {ONLY(VABS_F), false},
    [OP_FMIN] = {ONLY(VMINNM_F), false},     [OP_FMAX] = {ONLY(VMAXNM_F), false},
    [OP_FFLOOR] = {ONLY(VRINTM_F), false},   [OP_FCEIL] = {ONLY(VRINTP_F), false},
    [OP_FCHOP] = {ONLY(VRINTZ_F), false},    [OP_FROUND] = {ONLY(VRINTA_F), false},
    [OP_FNEAREST] = {ONLY(VRINTN_F), false},
};

static MInst *sized_as(MInst *made, const Value *like) {
    return with_size(made, element_size(like->type), false);
}

// A row whose last operand is the scalar of `uniform`.
static MInst *emit_with_scalar(Selector *s, InstKind row, Reg result, Value *const *inputs,
                               uint32_t count, Value *uniform) {
    MOperand scalar = mo_use(uniform_reg(s, uniform));
    return sized_as(emit_row(s, row, result, inputs, count, &scalar, 1), uniform);
}

static MInst *emit_plain(Selector *s, Reg result, const Inst *inst) {
    const VectorRows *rows = &plain_rows[inst->op];
    if (!rows->vector)
        no_vector_instruction(inst);
    Value *x = inst_arg(inst, 0), *y = inst_arg(inst, inst->arg_count - 1);
    bool swaps = op_has(inst->op, OP_IS_COMMUTATIVE) && is_uniform(x) && !is_uniform(y);
    Value *args[] = {swaps ? y : x, swaps ? x : y};
    MInst *made = rows->scalar && is_uniform(args[1])
                      ? emit_with_scalar(s, rows->scalar, result, args, 1, args[1])
                      : emit_row(s, rows->vector, result, args, inst->arg_count, NULL, 0);
    return with_size(made, element_size(x->type), rows->is_unsigned);
}

// Whether an instruction here may overwrite the value's register with no copy being needed.
static bool dies_here(const Selector *s, Value *value) {
    const Value *source = see_through(value);
    return value_has_one_use(value) && value_has_one_use(source) && !is_uniform(value) &&
           value_block(source) == s->block;
}

typedef struct {
    InstKind scalar_factor, scalar_addend;
} AccumulateRows;

// x * y + z, where one of the three is uniform; else NULL.
static MInst *try_accumulate(Selector *s, AccumulateRows rows, Reg result, Value *x, Value *y,
                             Value *z) {
    bool swaps = is_uniform(x) || (is_uniform(z) && !dies_here(s, x) && dies_here(s, y));
    Value *first = swaps ? y : x, *second = swaps ? x : y;
    if (is_uniform(z) && (dies_here(s, first) || !is_uniform(second)))
        return emit_with_scalar(s, rows.scalar_addend, result, VALUES(first, second), z);
    if (is_uniform(second))
        return emit_with_scalar(s, rows.scalar_factor, result, VALUES(z, first), second);
    return NULL;
}

static MInst *try_multiply_add(Selector *s, Reg result, const Inst *sum) {
    static const AccumulateRows rows = {INST_VMLA, INST_VMLAS};
    for (uint32_t i = 2; i-- > 0;) {
        const Inst *product = foldable(s, inst_arg(sum, i), OP_MUL);
        MInst *made = product ? try_accumulate(s, rows, result, inst_arg(product, 0),
                                               inst_arg(product, 1), inst_arg(sum, 1 - i))
                              : NULL;
        if (made)
            return made;
    }
    return NULL;
}

static MInst *try_negation(Selector *s, Reg result, const Inst *difference) {
    Value *x = inst_arg(difference, 0), *y = inst_arg(difference, 1);
    if (value_equals(x, 0))
        return sized_as(EMIT(s, difference->op == OP_SUB ? INST_VNEG : INST_VQNEG, result, y), y);
    const Inst *product = difference->op == OP_SUB ? foldable(s, y, OP_MUL) : NULL;
    if (!product || !value_is_number(inst_arg(product, 1)))
        return NULL;
    MOperand factor = mo_use(constant_reg(s, -value_signed(inst_arg(product, 1))));
    return sized_as(emit_row(s, INST_VMLA, result, VALUES(x, inst_arg(product, 0)), &factor, 1), y);
}

static bool strip_negation(const Selector *s, Value **value) {
    const Inst *negation = repeatable(s, *value, OP_FNEG);
    if (negation)
        *value = inst_arg(negation, 0);
    return negation != NULL;
}

static MInst *emit_fused(Selector *s, Reg result, const Inst *inst) {
    static const AccumulateRows rows = {INST_VFMA_F_R, INST_VFMAS_F_R};
    Value *x = inst_arg(inst, 0), *y = inst_arg(inst, 1), *z = inst_arg(inst, 2);
    bool subtracts = strip_negation(s, &x);
    subtracts ^= strip_negation(s, &y);
    MInst *made = subtracts ? NULL : try_accumulate(s, rows, result, x, y, z);
    return made ? made
                : sized_as(EMIT(s, subtracts ? INST_VFMS_F : INST_VFMA_F, result, z, x, y), x);
}

static MInst *try_logic(Selector *s, Reg result, const Inst *inst) {
    bool is_and = inst->op == OP_AND;
    for (uint32_t i = 2; i-- > 0;) {
        Value *inverted = match_not(s, inst_arg(inst, i));
        if (inverted)
            return EMIT(s, is_and ? INST_VBIC : INST_VORN, result, inst_arg(inst, 1 - i), inverted);
    }
    Value *x = inst_arg(inst, 0), *y = inst_arg(inst, 1);
    if (!value_is_number(y))
        return NULL;
    unsigned size = element_size(x->type), width = type_bits(x->type);
    InstKind row = is_and ? INST_VBIC_IMM : INST_VORR_IMM;
    int64_t bits = (int64_t)((is_and ? ~y->bits : y->bits) & low_bits(width));
    if (size > 0 && dies_here(s, x) && inst_accepts_immediate(row, size, 2, bits))
        return sized_as(emit_with_imm(s, row, result, x, bits), x);
    if (is_and && size > 0 && y->bits == low_bits(width / 2))
        return with_size(EMIT(s, INST_VMOVLB, result, x), size - 1, true);
    return NULL;
}

typedef struct {
    InstKind constant, scalar, vector;
    bool is_unsigned, goes_right;
} ShiftRows;

static ShiftRows shift_rows(Op op) {
    bool is_unsigned = op == OP_LSHR || op == OP_URSHR || op == OP_USHL_SAT;
    switch (op) {
    case OP_SHL: return (ShiftRows){INST_VSHL_IMM, INST_VSHL_R, INST_VSHL, false, false};
    case OP_LSHR:
    case OP_ASHR: return (ShiftRows){INST_VSHR_IMM, INST_VSHL_R, INST_VSHL, is_unsigned, true};
    case OP_SRSHR:
    case OP_URSHR: return (ShiftRows){INST_VRSHR_IMM, INST_VRSHL_R, INST_VRSHL, is_unsigned, true};
    default: return (ShiftRows){INST_VQSHL_IMM, INST_VQSHL_R, INST_VQSHL, is_unsigned, false};
    }
}

// A count in a register shifts right when it is negative.
static Reg shift_count_reg(Selector *s, Value *count, bool is_scalar, bool goes_right) {
    Reg reg = is_scalar ? uniform_reg(s, count) : select_reg(s, count);
    if (!goes_right)
        return reg;
    Reg negated = temp_reg(s, is_scalar ? CLASS_GPR : CLASS_Q);
    if (is_scalar)
        MIR(&s->b, INST_RSB_IMM, mo_def(negated), mo_use(reg), mo_imm(0));
    else
        sized_as(MIR(&s->b, INST_VNEG, mo_def(negated), mo_use(reg)), count);
    return negated;
}

static MInst *emit_shift(Selector *s, Reg result, const Inst *inst) {
    ShiftRows rows = shift_rows(inst->op);
    Value *x = inst_arg(inst, 0), *count = inst_arg(inst, 1);
    InstKind row = rows.constant;
    MOperand amount;
    if (value_is_number(count)) {
        amount = mo_imm((int64_t)(count->bits % type_bits(x->type)));
        row = amount.imm == 0 ? INST_VSHL_IMM : row;
    } else {
        bool is_scalar = is_uniform(count) && dies_here(s, x);
        row = is_scalar ? rows.scalar : rows.vector;
        amount = mo_use(shift_count_reg(s, count, is_scalar, rows.goes_right));
    }
    return with_size(emit_row(s, row, result, VALUES(x), &amount, 1), element_size(x->type),
                     rows.is_unsigned);
}

static MInst *emit_insertion(Selector *s, Reg result, const Inst *inst) {
    const Value *count = inst_arg(inst, 2);
    if (!value_is_number(count))
        no_vector_instruction(inst);
    MOperand amount = mo_imm((int64_t)(count->bits % type_bits(count->type)));
    InstKind row = inst->op == OP_SHL_INSERT || amount.imm == 0 ? INST_VSLI : INST_VSRI;
    return sized_as(
        emit_row(s, row, result, VALUES(inst_arg(inst, 0), inst_arg(inst, 1)), &amount, 1), count);
}

// Reverses the elements of size `small` within each group of size `large`.
static MInst *emit_reversal(Selector *s, Reg result, Value *x, unsigned small, unsigned large) {
    static const InstKind rows[] = {INST_VMOV_Q, INST_VREV16, INST_VREV32, INST_VREV64};
    return with_size(EMIT(s, rows[large], result, x), small, false);
}

static MInst *emit_rotation(Selector *s, Reg result, const Inst *inst) {
    Value *x = inst_arg(inst, 0), *count = inst_arg(inst, 1);
    if (!value_is_number(count))
        no_vector_instruction(inst);
    unsigned size = element_size(x->type), width = type_bits(x->type);
    unsigned amount = (unsigned)(count->bits % width);
    if (amount == 0)
        return EMIT(s, INST_VMOV_Q, result, x);
    if (size > 0 && amount == width / 2)
        return emit_reversal(s, result, x, size - 1, size);
    Reg high = temp_vector(s);
    sized_as(emit_with_imm(s, INST_VSHL_IMM, high, x, width - amount), x);
    return sized_as(
        MIR(&s->b, INST_VSRI, mo_def(result), mo_use(high), use_of(s, x), mo_imm(amount)), x);
}

static MInst *emit_bit_reversal(Selector *s, Reg result, Value *x) {
    MOperand width = mo_use(constant_reg(s, type_bits(x->type)));
    return sized_as(emit_row(s, INST_VBRSR, result, VALUES(x), &width, 1), x);
}

static MInst *emit_complex(Selector *s, Reg result, const Inst *inst) {
    Value *x = inst_arg(inst, 0), *y = inst_arg(inst, 1);
    MOperand degrees = mo_imm(90 * (int64_t)inst_arg(inst, inst->arg_count - 1)->bits);
    if (inst->op == OP_COMPLEX_FMA)
        return sized_as(
            emit_row(s, INST_VCMLA_F, result, VALUES(inst_arg(inst, 2), x, y), &degrees, 1), x);
    InstKind row = inst->op == OP_COMPLEX_MUL ? INST_VCMUL_F
                   : type_is_float(x->type)   ? INST_VCADD_F
                                              : INST_VCADD;
    return sized_as(emit_row(s, row, result, VALUES(x, y), &degrees, 1), x);
}

static MInst *try_float_distance(Selector *s, Reg result, Value *x) {
    const Inst *difference = foldable(s, x, OP_FSUB);
    if (!difference)
        return NULL;
    return sized_as(EMIT(s, INST_VABD_F, result, inst_arg(difference, 0), inst_arg(difference, 1)),
                    x);
}

// NULL leaves the instruction to its plain row.
static MInst *try_special(Selector *s, Reg result, const Inst *inst) {
    Value *x = inst_arg(inst, 0), *y = inst_arg(inst, inst->arg_count - 1);
    MInst *made = NULL;
    switch (inst->op) {
    case OP_ADD: return try_multiply_add(s, result, inst);
    case OP_SUB:
    case OP_SSUB_SAT: return try_negation(s, result, inst);
    case OP_AND:
    case OP_OR: return try_logic(s, result, inst);
    case OP_XOR: return value_equals(y, -1) ? EMIT(s, INST_VMVN, result, x) : NULL;
    case OP_SHL:
        made = try_widening_shift(s, result, inst);
        return made ? made : emit_shift(s, result, inst);
    case OP_LSHR:
    case OP_ASHR:
    case OP_SRSHR:
    case OP_URSHR:
    case OP_SSHL_SAT:
    case OP_USHL_SAT: return emit_shift(s, result, inst);
    case OP_SHL_INSERT:
        made = try_narrowing_insert(s, result, inst);
        return made ? made : emit_insertion(s, result, inst);
    case OP_SHR_INSERT: return emit_insertion(s, result, inst);
    case OP_SMUL_TOP:
    case OP_UMUL_TOP:
        return with_size(EMIT(s, INST_VMULLT, result, x, y), element_size(x->type) - 1,
                         inst->op == OP_UMUL_TOP);
    case OP_ROTR: return emit_rotation(s, result, inst);
    case OP_BSWAP: return emit_reversal(s, result, x, 0, element_size(x->type));
    case OP_BITREV: return emit_bit_reversal(s, result, x);
    case OP_SWAP_PAIRS:
        return emit_reversal(s, result, x, lane_size(x->type), lane_size(x->type) + 1);
    case OP_COMPLEX_ADD:
    case OP_COMPLEX_MUL:
    case OP_COMPLEX_FMA: return emit_complex(s, result, inst);
    case OP_FMUL: return try_fixed_to_float(s, result, inst);
    case OP_FABS: return try_float_distance(s, result, x);
    case OP_FMA: return emit_fused(s, result, inst);
    default: return NULL;
    }
}

MInst *emit_lanewise(Selector *s, Reg result, const Inst *inst) {
    if (op_table[inst->op].shape == SHAPE_CONVERT)
        return emit_conversion(s, result, inst);
    MInst *made = try_special(s, result, inst);
    return made ? made : emit_plain(s, result, inst);
}
