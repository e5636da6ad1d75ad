// Selection of 32-bit arithmetic.
#include "backend/armv81m/isa/encode.h"
#include "backend/armv81m/select/selector.h"

static const Forms add_forms = {INST_ADD_IMM, INST_ADD_REG, INST_ADD_SHIFT};
static const Forms sub_forms = {INST_SUB_IMM, INST_SUB_REG, INST_SUB_SHIFT};
static const Forms rsb_forms = {INST_RSB_IMM, INST_RSB_REG, INST_RSB_SHIFT};

int64_t match_shift(const Selector *s, Value *value, Value **source) {
    static const Op ops[] = {
        [SHIFT_LSL] = OP_SHL, [SHIFT_LSR] = OP_LSHR, [SHIFT_ASR] = OP_ASHR, [SHIFT_ROR] = OP_ROTR};
    for (unsigned kind = 0; kind < COUNT_OF(ops); kind++) {
        const Inst *shift = foldable(s, value, ops[kind]);
        const Value *amount = shift ? inst_arg(shift, 1) : NULL;
        if (amount && value_is_number(amount) && amount->bits >= 1 && amount->bits <= 31) {
            *source = inst_arg(shift, 0);
            return shift_operand((ShiftKind)kind, (unsigned)amount->bits);
        }
    }
    return 0;
}

MInst *emit_flexible(Selector *s, Forms forms, Reg result, Value *x, Value *y, bool sets_flags) {
    Value *source = NULL;
    int64_t shift = forms.shifted ? match_shift(s, y, &source) : 0;
    MInst *inst;
    if (value_is_number(y) && forms.imm &&
        inst_reaches_immediate(forms.imm, (int32_t)y->bits, sets_flags))
        inst = emit_with_imm(s, forms.imm, result, x, (int32_t)y->bits);
    else if (shift)
        inst = emit_row(s, forms.shifted, result, VALUES(x, source), EXTRAS(mo_imm(shift)));
    else
        inst = EMIT(s, forms.reg, result, x, y);
    inst->sets_flags = sets_flags;
    return inst;
}

static unsigned second_operand_gain(const Selector *s, Value *value) {
    Value *source;
    return value_is_number(value) ? 2 : match_shift(s, value, &source) != 0;
}

bool is_better_second(const Selector *s, Value *x, Value *y) {
    return second_operand_gain(s, y) >= second_operand_gain(s, x);
}

// If `value` is a signed half of a word that would take an instruction to extend, gives that word.
static Value *match_half(const Selector *s, Value *value, bool *is_top) {
    const Inst *inst = value_inst(see_through(value));
    BitField field;
    if (!inst || !match_bit_field(s, inst, &field) || !field.is_signed || field.width != 16 ||
        field.lsb % 16 != 0)
        return NULL;
    *is_top = field.lsb == 16;
    return field.source;
}

static Value *match_loaded_half(Value *value) {
    const Inst *extend = value_match(value, OP_SEXT);
    return extend && see_through(value) != value ? value : NULL;
}

// `addend` may be NULL.
static bool try_multiply_halves(Selector *s, Reg result, const Inst *product, Value *addend) {
    static const InstKind rows[2][4] = {{INST_SMULBB, INST_SMULBT, INST_SMULTB, INST_SMULTT},
                                        {INST_SMLABB, INST_SMLABT, INST_SMLATB, INST_SMLATT}};
    bool x_top = false, y_top = false;
    Value *x = match_half(s, inst_arg(product, 0), &x_top);
    Value *y = match_half(s, inst_arg(product, 1), &y_top);
    if (!machine_has(s->machine, FEATURE_DSP) || (!x && !y))
        return false;
    x = x ? x : match_loaded_half(inst_arg(product, 0));
    y = y ? y : match_loaded_half(inst_arg(product, 1));
    if (!x || !y)
        return false;
    Value *inputs[] = {x, y, addend};
    emit_row(s, rows[addend != NULL][x_top * 2 + y_top], result, inputs, addend ? 3 : 2, NULL, 0);
    return true;
}

// The row that multiplies by `factor` with one shifted operand, or INST_NONE.
static InstKind shift_and_add_row(const Value *factor, unsigned *amount) {
    if (!value_is_number(factor) || factor->bits < 3 || factor->bits > INT32_MAX)
        return INST_NONE;
    bool is_above = is_power_of_two(factor->bits - 1);
    *amount = trailing_zeros(is_above ? factor->bits - 1 : factor->bits + 1);
    return is_above                            ? INST_ADD_SHIFT
           : is_power_of_two(factor->bits + 1) ? INST_RSB_SHIFT
                                               : INST_NONE;
}

static void select_multiply(Selector *s, Reg result, const Inst *inst) {
    Value *x = inst_arg(inst, 0), *y = inst_arg(inst, 1);
    unsigned amount = 0;
    InstKind row = shift_and_add_row(y, &amount);
    if (value_is_number(y) && y->bits > 1 && is_power_of_two(y->bits))
        emit_with_imm(s, INST_LSL_IMM, result, x, trailing_zeros(y->bits));
    else if (row)
        emit_row(s, row, result, VALUES(x, x), EXTRAS(mo_imm(shift_operand(SHIFT_LSL, amount))));
    else if (!try_multiply_halves(s, result, inst, NULL))
        EMIT(s, INST_MUL, result, x, y);
}

static const Inst *match_product(const Selector *s, Value *value) {
    const Inst *product = foldable(s, value, OP_MUL);
    const Value *factor = product ? inst_arg(product, 1) : NULL;
    return factor && !(value_is_number(factor) && is_power_of_two(factor->bits)) ? product : NULL;
}

static bool try_extend_and_add(Selector *s, Reg result, Value *x, Value *y) {
    static const InstKind rows[2][2] = {{INST_UXTAB, INST_UXTAH}, {INST_SXTAB, INST_SXTAH}};
    const Inst *inst = value_inst(y);
    BitField field;
    if (!inst || !machine_has(s->machine, FEATURE_DSP) || !foldable(s, y, inst->op) ||
        see_through(y) != y || !match_bit_field(s, inst, &field) || field.lsb % 8 != 0 ||
        (field.width != 8 && field.width != 16))
        return false;
    emit_row(s, rows[field.is_signed][field.width == 16], result, VALUES(x, field.source),
             EXTRAS(mo_imm(field.lsb)));
    return true;
}

// Forms of `x + y` that swallow the definition of `y`.
static bool try_fused_add(Selector *s, Reg result, Value *x, Value *y) {
    const Inst *product = match_product(s, y), *count = foldable(s, y, OP_ZEXT);
    const Inst *high = foldable(s, y, OP_SMULH), *rounded = foldable(s, y, OP_SRMULH);
    if (product) {
        if (!try_multiply_halves(s, result, product, x))
            EMIT(s, INST_MLA, result, inst_arg(product, 0), inst_arg(product, 1), x);
    } else if (high) {
        EMIT(s, INST_SMMLA, result, inst_arg(high, 0), inst_arg(high, 1), x);
    } else if (rounded) {
        EMIT(s, INST_SMMLAR, result, inst_arg(rounded, 0), inst_arg(rounded, 1), x);
    } else if (count && inst_arg(count, 0)->type == TYPE_I1 &&
               is_direct_condition(s, inst_arg(count, 0))) {
        emit_with_imm(s, INST_CINC, result, x, emit_condition(s, inst_arg(count, 0)));
    } else {
        return try_extend_and_add(s, result, x, y);
    }
    return true;
}

static void select_add(Selector *s, Reg result, Value *x, Value *y) {
    if (x->kind == VALUE_SLOT && value_is_number(y) && x->slot->align <= 8)
        MIR(&s->b, PSEUDO_FRAME_ADDRESS, mo_def(result), mo_frame(slot_object(s, x->slot)),
            mo_imm(value_signed(y)));
    else if (!(value_is_number(y) &&
               inst_reaches_immediate(INST_ADD_IMM, value_signed(y), false)) &&
             (try_fused_add(s, result, x, y) || try_fused_add(s, result, y, x)))
        return;
    else if (is_better_second(s, x, y))
        emit_flexible(s, add_forms, result, x, y, false);
    else
        emit_flexible(s, add_forms, result, y, x, false);
}

static void select_subtract(Selector *s, Reg result, Value *x, Value *y) {
    const Inst *product = match_product(s, y);
    if (product)
        EMIT(s, INST_MLS, result, inst_arg(product, 0), inst_arg(product, 1), x);
    else if (is_better_second(s, x, y) ||
             (value_is_number(x) && !inst_reaches_immediate(INST_RSB_IMM, (int32_t)x->bits, false)))
        emit_flexible(s, sub_forms, result, x, y, false);
    else
        emit_flexible(s, rsb_forms, result, y, x, false);
}

static void select_pointer_add(Selector *s, Reg result, Value *pointer, Value *offset) {
    const Inst *negation = foldable(s, offset, OP_SUB);
    if (negation && value_equals(inst_arg(negation, 0), 0))
        select_subtract(s, result, pointer, inst_arg(negation, 1));
    else
        select_add(s, result, pointer, offset);
}

static void select_remainder(Selector *s, Reg result, const Inst *inst) {
    MOperand x = use_of(s, inst_arg(inst, 0));
    MOperand y = use_of(s, inst_arg(inst, 1));
    Reg quotient = temp_reg(s, CLASS_GPR);
    MIR(&s->b, inst->op == OP_SREM ? INST_SDIV : INST_UDIV, mo_def(quotient), x, y);
    MIR(&s->b, INST_MLS, mo_def(result), mo_use(quotient), y, x);
}

static void select_absolute(Selector *s, Reg result, Value *x) {
    emit_with_imm(s, INST_CMP_IMM, REG_NONE, x, 0);
    emit_with_imm(s, INST_CNEG, result, x, ARM_MI);
}

static InstKind plain_row(Op op) {
    switch (op) {
    case OP_SDIV: return INST_SDIV;
    case OP_UDIV: return INST_UDIV;
    case OP_SADD_SAT: return INST_QADD;
    case OP_SSUB_SAT: return INST_QSUB;
    case OP_SMULH: return INST_SMMUL;
    case OP_SRMULH: return INST_SMMULR;
    default: internal_error("no instruction for '%s'", op_table[op].text);
    }
}

void select_integer(Selector *s, Inst *inst) {
    if (inst->result_count != 1 || inst->arg_count == 0 || type_bits(inst_result(inst)->type) != 32)
        internal_error("'%s' is not legal", op_table[inst->op].text);
    Reg result = result_reg(s, inst_result(inst));
    Value *x = inst_arg(inst, 0), *y = inst_arg(inst, inst->arg_count - 1);
    switch (inst->op) {
    case OP_ADD: select_add(s, result, x, y); break;
    case OP_PTR_ADD: select_pointer_add(s, result, x, y); break;
    case OP_SUB: select_subtract(s, result, x, y); break;
    case OP_MUL: select_multiply(s, result, inst); break;
    case OP_SREM:
    case OP_UREM: select_remainder(s, result, inst); break;
    case OP_ABS: select_absolute(s, result, x); break;
    default: EMIT(s, plain_row(inst->op), result, x, y);
    }
}
