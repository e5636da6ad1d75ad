// Selection of reductions. Above a narrow scalar the bits are arbitrary, which no sum minds.
#include "backend/armv81m/select/vector.h"
#include "cc/analysis/range.h"

static Value *mask_of(const Inst *inst) {
    return inst_arg(inst, inst->arg_count - 1);
}

static Value *last_vector(const Inst *inst) {
    return inst_arg(inst, inst->arg_count - 2);
}

static bool is_unsigned_reduction(Op op) {
    return op == OP_REDUCE_UADD || op == OP_REDUCE_UDOT || op == OP_REDUCE_UMIN ||
           op == OP_REDUCE_UMAX || op == OP_PAIR_REDUCE_UADD || op == OP_PAIR_REDUCE_UDOT;
}

static void finish_reduction(Selector *s, MInst *made, const Inst *inst) {
    with_size(made, element_size(last_vector(inst)->type), is_unsigned_reduction(inst->op));
    mask_last(s, made, mask_of(inst));
}

static void select_sum(Selector *s, const Inst *inst) {
    // By the number of words and of vectors, then starting from zero or not.
    static const InstKind rows[2][2][2] = {
        {{INST_VADDV, INST_VADDVA}, {INST_VMLADAV, INST_VMLADAVA}},
        {{INST_VADDLV, INST_VADDLVA}, {INST_VMLALDAV, INST_VMLALDAVA}},
    };
    uint32_t words = inst->result_count, vectors = inst->arg_count - words - 1, count = 0;
    bool accumulates =
        !value_equals(inst_arg(inst, 0), 0) || !value_equals(inst_arg(inst, words - 1), 0);
    InstKind row = rows[words - 1][vectors - 1][accumulates];
    if (!inst_accepts_size(row, element_size(last_vector(inst)->type)))
        no_vector_instruction(inst);
    MOperand operands[INST_MAX_OPERANDS];
    for (uint32_t i = 0; i < words; i++)
        operands[count++] = mo_def(result_reg(s, &inst->results[i]));
    for (uint32_t i = accumulates ? 0 : words; i < words + vectors; i++)
        operands[count++] = use_of(s, inst_arg(inst, i));
    finish_reduction(s, mir_build(&s->b, row, operands, count), inst);
}

// Whether `start` is an extended lane, as it is if it only ever comes from such reductions.
static bool fits_lane(const Value *start, const Inst *reduction, unsigned budget) {
    unsigned bits = type_bits(last_vector(reduction)->type);
    if (start == inst_result(reduction) || type_bits(start->type) == bits)
        return true;
    Range range = range_of(start);
    if (is_unsigned_reduction(reduction->op) ? range_fits_unsigned(range, bits)
                                             : range_fits_signed(range, bits))
        return true;
    const Inst *earlier = value_match(start, reduction->op);
    if (budget > 0 && earlier && last_vector(earlier)->type == last_vector(reduction)->type)
        return fits_lane(inst_arg(earlier, 0), reduction, budget - 1);
    if (budget == 0 || start->kind != VALUE_PARAM || start->block->preds.count != 2)
        return false;
    for (uint32_t i = 0; i < 2; i++)
        if (!fits_lane(edge_arg(start->block->preds.items[i], start->position), reduction,
                       budget - 1))
            return false;
    return true;
}

static Reg extended_start(Selector *s, const Inst *inst) {
    Value *start = inst_arg(inst, 0);
    if (type_bits(start->type) == 32)
        return select_reg(s, start);
    Reg extended = temp_reg(s, CLASS_GPR);
    emit_with_imm(s, is_unsigned_reduction(inst->op) ? INST_UXTH : INST_SXTH, extended, start, 0);
    return extended;
}

// VMINV and VMAXV cut their scalar to the lane's size, so a wider one is compared separately.
static void select_extreme(Selector *s, const Inst *inst) {
    enum { DEEPEST_SEARCH = 4 };
    bool is_min = inst->op == OP_REDUCE_SMIN || inst->op == OP_REDUCE_UMIN;
    bool is_unsigned = is_unsigned_reduction(inst->op);
    InstKind row = is_min ? INST_VMINV : INST_VMAXV;
    Reg result = result_reg(s, inst_result(inst));
    if (fits_lane(inst_arg(inst, 0), inst, DEEPEST_SEARCH)) {
        Value *start = inst_arg(inst, 0);
        uint64_t lane = low_bits(type_bits(last_vector(inst)->type));
        Reg first = value_is_number(start) ? constant_reg(s, (int64_t)(start->bits & lane))
                                           : select_reg(s, start);
        finish_reduction(
            s, MIR(&s->b, row, mo_def(result), mo_use(first), use_of(s, last_vector(inst))), inst);
        return;
    }
    int64_t highest = (int64_t)low_bits(type_bits(last_vector(inst)->type) - !is_unsigned);
    Reg neutral = constant_reg(s, is_min ? highest : is_unsigned ? 0 : -highest - 1);
    Reg found = temp_reg(s, CLASS_GPR), best = temp_reg(s, CLASS_GPR),
        lanes = temp_reg(s, CLASS_GPR);
    finish_reduction(
        s, MIR(&s->b, row, mo_def(found), mo_use(neutral), use_of(s, last_vector(inst))), inst);
    MIR(&s->b, INST_VMRS_P0, mo_def(lanes), mo_use(emit_mask_reg(s, mask_of(inst))));
    Reg start = extended_start(s, inst);
    ArmCond less = is_unsigned ? ARM_LO : ARM_LT;
    MIR(&s->b, INST_CMP_REG, mo_use(found), mo_use(start));
    MIR(&s->b, INST_CSEL, mo_def(best), mo_use(found), mo_use(start),
        mo_imm(is_min ? less : arm_cond_invert(less)));
    MIR(&s->b, INST_CMP_IMM, mo_use(lanes), mo_imm(0));
    MIR(&s->b, INST_CSEL, mo_def(result), mo_use(best), mo_use(start), mo_imm(ARM_NE));
}

// There is no instruction for it: the lanes are added as scalars, with -0 in the inactive ones.
static void select_float_sum(Selector *s, const Inst *inst) {
    Type type = last_vector(inst)->type;
    unsigned size = element_size(type);
    Reg vector = select_reg(s, last_vector(inst)), sum = select_reg(s, inst_arg(inst, 0));
    if (!value_equals(mask_of(inst), 1)) {
        Reg zeros = splat_constant(s, size, (uint64_t)1 << (type_bits(type) - 1));
        Reg mask = emit_mask_reg(s, mask_of(inst)), chosen = temp_vector(s);
        MIR(&s->b, INST_VPSEL, mo_def(chosen), mo_use(vector), mo_use(zeros), mo_use(mask));
        vector = chosen;
    }
    for (unsigned i = 0; i < type_lanes(type); i++) {
        Reg lane = temp_reg(s, CLASS_S);
        Reg next =
            i + 1 < type_lanes(type) ? temp_reg(s, CLASS_S) : result_reg(s, inst_result(inst));
        emit_extract(s, lane, vector, type, i);
        with_size(MIR(&s->b, INST_VADD_S, mo_def(next), mo_use(sum), mo_use(lane)), size, false);
        sum = next;
    }
}

void select_reduction(Selector *s, const Inst *inst) {
    Type type = last_vector(inst)->type;
    if (type_bytes(type) != 16 || type_bits(inst_result(inst)->type) > 32)
        no_vector_instruction(inst);
    switch (inst->op) {
    case OP_REDUCE_SMIN:
    case OP_REDUCE_SMAX:
    case OP_REDUCE_UMIN:
    case OP_REDUCE_UMAX: select_extreme(s, inst); break;
    case OP_REDUCE_FADD: select_float_sum(s, inst); break;
    default: select_sum(s, inst);
    }
}
