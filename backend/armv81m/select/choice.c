// Selection of `select`, minimum and maximum: the CSEL family, VSEL, predicated instructions and
// saturation.
#include "backend/armv81m/isa/encode.h"
#include "backend/armv81m/select/selector.h"

// An operand of the CSEL family: the row applies its increment, inversion or negation to `source`,
// and a null source is zero.
typedef struct {
    InstKind kind;
    Value *source;
} Variant;

static Variant match_variant(const Selector *s, Value *value, const Value *other) {
    if (value_is_number(value) && value->bits == 1)
        return (Variant){INST_CSINC, NULL};
    if (value_is_number(value) && value->bits == UINT32_MAX)
        return (Variant){INST_CSINV, NULL};
    if (value_is_number(value) && value_is_number(other) && other->bits != 0 &&
        value->bits == other->bits + 1)
        return (Variant){INST_CSINC, (Value *)other};
    const Inst *inst = foldable(s, value, OP_ADD);
    if (inst && value_equals(inst_arg(inst, 1), 1))
        return (Variant){INST_CSINC, inst_arg(inst, 0)};
    inst = value->type == TYPE_I32 ? foldable(s, value, OP_XOR) : NULL;
    if (inst && value_equals(inst_arg(inst, 1), -1))
        return (Variant){INST_CSINV, inst_arg(inst, 0)};
    inst = foldable(s, value, OP_SUB);
    if (inst && value_equals(inst_arg(inst, 0), 0))
        return (Variant){INST_CSNEG, inst_arg(inst, 1)};
    return (Variant){INST_CSEL, value};
}

static MOperand reg_or_zero(Selector *s, Value *value) {
    return !value || value_equals(value, 0) ? mo_use(REG_ZR) : use_of(s, value);
}

static void emit_variant(Selector *s, Reg result, ArmCond cond, Value *plain, Variant variant) {
    MOperand first = reg_or_zero(s, plain);
    MOperand second = variant.source == plain ? first : reg_or_zero(s, variant.source);
    MIR(&s->b, variant.kind, mo_def(result), first, second, mo_imm(cond));
}

static Forms predicable_forms(Op op) {
    switch (op) {
    case OP_PTR_ADD:
    case OP_ADD: return (Forms){INST_ADD_IMM, INST_ADD_REG, INST_ADD_SHIFT};
    case OP_SUB: return (Forms){INST_SUB_IMM, INST_SUB_REG, INST_SUB_SHIFT};
    case OP_AND: return (Forms){INST_AND_IMM, INST_AND_REG, INST_AND_SHIFT};
    case OP_OR: return (Forms){INST_ORR_IMM, INST_ORR_REG, INST_ORR_SHIFT};
    case OP_XOR: return (Forms){INST_EOR_IMM, INST_EOR_REG, INST_EOR_SHIFT};
    default: return (Forms){INST_NONE, INST_NONE, INST_NONE};
    }
}

// Makes `chosen` with one instruction under `cond`, on top of `otherwise`.
static bool try_predicated(Selector *s, Reg result, ArmCond cond, Value *chosen, Value *otherwise) {
    const Inst *inst = value_inst(chosen);
    Forms forms = predicable_forms(inst ? inst->op : OP_NONE);
    bool is_immediate = value_is_number(chosen) && chosen->bits != 0 &&
                        inst_reaches_immediate(INST_MOV_IMM, (int32_t)chosen->bits, false);
    bool is_update = forms.reg && foldable(s, chosen, inst->op) &&
                     (inst_arg(inst, 0) == otherwise || inst_arg(inst, 1) == otherwise);
    if (!is_immediate && !is_update)
        return false;
    Reg old = select_reg(s, otherwise);
    MInst *made =
        is_immediate ? MIR(&s->b, INST_MOV_IMM, mo_def(result), mo_imm((int32_t)chosen->bits))
                     : emit_flexible(s, forms, result, inst_arg(inst, 0), inst_arg(inst, 1), false);
    predicate_result(made, cond, old);
    return true;
}

static void choose_integer(Selector *s, Reg result, ArmCond cond, Value *if_true, Value *if_false) {
    ArmCond inverse = arm_cond_invert(cond);
    Variant on_false = match_variant(s, if_false, if_true);
    Variant on_true = match_variant(s, if_true, if_false);
    if (on_false.kind != INST_CSEL)
        emit_variant(s, result, cond, if_true, on_false);
    else if (on_true.kind != INST_CSEL)
        emit_variant(s, result, inverse, if_false, on_true);
    else if (value_equals(if_true, 0) || value_equals(if_false, 0) ||
             !(try_predicated(s, result, cond, if_true, if_false) ||
               try_predicated(s, result, inverse, if_false, if_true)))
        emit_variant(s, result, cond, if_true, on_false);
}

static bool vsel_takes(ArmCond cond) {
    return cond == ARM_EQ || cond == ARM_VS || cond == ARM_GE || cond == ARM_GT;
}

static void choose_regs(Selector *s, Reg result, ArmCond cond, Reg if_true, Reg if_false) {
    RegClass reg_class = mir_reg_class(s->func, result);
    bool is_double = reg_class == CLASS_D;
    if (class_is_core(reg_class))
        MIR(&s->b, INST_CSEL, mo_def(result), mo_use(if_true), mo_use(if_false), mo_imm(cond));
    else if (vsel_takes(cond))
        MIR(&s->b, is_double ? INST_VSEL_D : INST_VSEL_S, mo_def(result), mo_use(if_true),
            mo_use(if_false), mo_imm(cond))
            ->size = is_double ? 3 : 2;
    else if (vsel_takes(arm_cond_invert(cond)))
        choose_regs(s, result, arm_cond_invert(cond), if_false, if_true);
    else
        predicate_result(
            MIR(&s->b, is_double ? INST_VMOV_D : INST_VMOV_S, mo_def(result), mo_use(if_true)),
            cond, if_false);
}

// `a && b ? t : f` is `a ? (b ? t : f) : f`.
static void choose_twice(Selector *s, Reg result, const Inst *both, Value *if_true,
                         Value *if_false) {
    Reg yes = select_reg(s, if_true), no = select_reg(s, if_false);
    Reg inner = temp_reg(s, mir_reg_class(s->func, result));
    choose_regs(s, inner, emit_condition(s, inst_arg(both, 1)), yes, no);
    choose_regs(s, result, emit_condition(s, inst_arg(both, 0)), both->op == OP_AND ? inner : yes,
                both->op == OP_AND ? no : inner);
}

void select_choice(Selector *s, Inst *inst) {
    Reg result = result_reg(s, inst_result(inst));
    Value *condition = inst_arg(inst, 0), *if_true = inst_arg(inst, 1);
    Value *if_false = inst_arg(inst, 2);
    const Inst *both = match_connective(s, condition);
    if (both) {
        choose_twice(s, result, both, if_true, if_false);
    } else if (type_is_float(if_true->type)) {
        Reg yes = select_reg(s, if_true), no = select_reg(s, if_false);
        choose_regs(s, result, emit_condition(s, condition), yes, no);
    } else {
        choose_integer(s, result, emit_condition(s, condition), if_true, if_false);
    }
}

MInst *emit_saturate(Selector *s, InstKind row, Reg result, Value *source, int64_t bits) {
    Value *unshifted = NULL;
    int64_t shift = match_shift(s, source, &unshifted);
    if (shift_operand_kind(shift) != SHIFT_LSL && shift_operand_kind(shift) != SHIFT_ASR)
        shift = 0;
    return emit_row(s, row, result, VALUES(shift ? unshifted : source),
                    EXTRAS(mo_imm(bits), mo_imm(shift)));
}

// A signed minimum of a maximum, or the reverse, whose bounds suit SSAT or USAT.
static bool try_saturate(Selector *s, Reg result, const Inst *outer) {
    const Inst *inner = foldable(s, inst_arg(outer, 0), outer->op == OP_SMIN ? OP_SMAX : OP_SMIN);
    if (!inner || !value_is_number(inst_arg(inner, 1)) || !value_is_number(inst_arg(outer, 1)))
        return false;
    int64_t high = value_signed(inst_arg(outer->op == OP_SMIN ? outer : inner, 1));
    int64_t low = value_signed(inst_arg(outer->op == OP_SMIN ? inner : outer, 1));
    if (high < 0 || !is_power_of_two((uint64_t)high + 1) || (low != 0 && low != -high - 1))
        return false;
    emit_saturate(s, low == 0 ? INST_USAT : INST_SSAT, result, inst_arg(inner, 0),
                  bit_length((uint64_t)high) + (low != 0));
    return true;
}

void select_min_max(Selector *s, Inst *inst) {
    static const Forms cmp = {INST_CMP_IMM, INST_CMP_REG, INST_NONE};
    Reg result = result_reg(s, inst_result(inst));
    Value *x = inst_arg(inst, 0), *y = inst_arg(inst, 1);
    bool is_signed = inst->op == OP_SMIN || inst->op == OP_SMAX;
    bool is_min = inst->op == OP_SMIN || inst->op == OP_UMIN;
    if (is_signed && try_saturate(s, result, inst))
        return;
    if (is_signed && value_equals(y, 0)) {
        emit_row(s, is_min ? INST_AND_SHIFT : INST_BIC_SHIFT, result, VALUES(x, x),
                 EXTRAS(mo_imm(shift_operand(SHIFT_ASR, 31))));
        return;
    }
    ArmCond keeps_x = is_signed ? (is_min ? ARM_LT : ARM_GT) : (is_min ? ARM_LO : ARM_HI);
    if (value_is_number(y) && inst_reaches_immediate(INST_CMP_IMM, (int32_t)y->bits, true)) {
        emit_flexible(s, cmp, REG_NONE, x, y, false);
        choose_integer(s, result, keeps_x, x, y);
    } else {
        Reg left = select_reg(s, x), right = select_reg(s, y);
        MIR(&s->b, INST_CMP_REG, mo_use(left), mo_use(right));
        choose_regs(s, result, keeps_x, left, right);
    }
}
