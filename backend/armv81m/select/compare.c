// Turns conditions into flags. A comparison is repeated beside each instruction that depends on it,
// so the flags are never live for long; a later pass drops those that repeat needlessly.
#include "backend/armv81m/isa/encode.h"
#include "backend/armv81m/select/selector.h"

ArmCond arm_cond_of(Cond cond) {
    switch (cond) {
    case COND_EQ: return ARM_EQ;
    case COND_NE: return ARM_NE;
    case COND_ULT: return ARM_LO;
    case COND_ULE: return ARM_LS;
    case COND_UGT: return ARM_HI;
    case COND_UGE: return ARM_HS;
    case COND_SLT: return ARM_LT;
    case COND_SLE: return ARM_LE;
    case COND_SGT: return ARM_GT;
    case COND_SGE: return ARM_GE;
    default: UNREACHABLE();
    }
}

// Rewrites `x < c` as `x <= c - 1` and the like, unless that would wrap.
static bool to_neighbour(Cond *cond, uint32_t *bound) {
    if (cond_is_equality(*cond))
        return false;
    bool goes_down = !(*cond & WHEN_EQUAL) == !(*cond & WHEN_GREATER);
    uint32_t least = cond_is_signed(*cond) ? 0x80000000U : 0;
    if (*bound == (goes_down ? least : least - 1))
        return false;
    *bound = goes_down ? *bound - 1 : *bound + 1;
    *cond = (Cond)(*cond ^ WHEN_EQUAL);
    return true;
}

static unsigned bound_cost(uint32_t bound) {
    if (bound <= UINT8_MAX)
        return bound != 0;
    return inst_reaches_immediate(INST_CMP_IMM, (int32_t)bound, true) ? 2 : 3;
}

static ArmCond compare_with_zero(Selector *s, Cond cond, Value *x) {
    static const Forms tst = {INST_TST_IMM, INST_TST_REG, INST_TST_SHIFT};
    cond = cond == COND_UGT ? COND_NE : cond == COND_ULE ? COND_EQ : cond;
    const Inst *masked = cond_is_equality(cond) ? foldable(s, x, OP_AND) : NULL;
    if (!masked) {
        emit_with_imm(s, INST_CMP_IMM, REG_NONE, x, 0);
        return cond == COND_SLT ? ARM_MI : cond == COND_SGE ? ARM_PL : arm_cond_of(cond);
    }
    Value *value = inst_arg(masked, 0), *mask = inst_arg(masked, 1);
    uint32_t bits = value_is_number(mask) ? (uint32_t)mask->bits : 0;
    bool is_low_run = bits != UINT32_MAX && bits != 0 && is_power_of_two((uint64_t)bits + 1);
    bool is_one_bit = is_power_of_two(bits) && bits != 0x80000000U;
    // A shift that sets the flags has a 16-bit form, which TST with an immediate lacks.
    if ((is_low_run || is_one_bit) && (optimising_for_size(s->ctx) || (is_low_run && bits > 255))) {
        emit_with_imm(s, INST_LSL_IMM, temp_reg(s, CLASS_GPR), value, 32 - bit_length(bits))
            ->sets_flags = true;
        return is_low_run ? arm_cond_of(cond) : cond == COND_NE ? ARM_MI : ARM_PL;
    }
    bool in_order = is_better_second(s, value, mask);
    emit_flexible(s, tst, REG_NONE, in_order ? value : mask, in_order ? mask : value, false);
    return arm_cond_of(cond);
}

static ArmCond compare_with_number(Selector *s, Cond cond, Value *x, uint32_t bound) {
    Cond other_cond = cond;
    uint32_t other = bound;
    if (to_neighbour(&other_cond, &other) && bound_cost(other) < bound_cost(bound)) {
        cond = other_cond;
        bound = other;
    }
    if (bound == 0)
        return compare_with_zero(s, cond, x);
    if (inst_reaches_immediate(INST_CMP_IMM, (int32_t)bound, true))
        emit_with_imm(s, INST_CMP_IMM, REG_NONE, x, (int32_t)bound);
    else
        emit_row(s, INST_CMP_REG, REG_NONE, VALUES(x), EXTRAS(mo_use(constant_reg(s, bound))));
    return arm_cond_of(cond);
}

static ArmCond emit_integer_compare(Selector *s, Cond cond, Value *x, Value *y) {
    static const Forms cmp = {INST_CMP_IMM, INST_CMP_REG, INST_CMP_SHIFT};
    if (!is_better_second(s, x, y))
        return emit_integer_compare(s, cond_swap(cond), y, x);
    if (value_is_number(y))
        return compare_with_number(s, cond, x, (uint32_t)y->bits);
    emit_flexible(s, cmp, REG_NONE, x, y, false);
    return arm_cond_of(cond);
}

// A comparison that is better repeated here than kept as a boolean.
static const Inst *match_compare(const Selector *s, Value *condition) {
    const Inst *inst = value_inst(condition);
    if (!inst || (inst->op != OP_ICMP && inst->op != OP_FCMP && inst->op != OP_PAIR_CMP))
        return NULL;
    if (inst->block == s->block || foldable(s, condition, inst->op))
        return inst;
    return inst->op == OP_ICMP && value_is_number(inst_arg(inst, 1)) &&
                   inst_arg(inst, 1)->bits <= UINT8_MAX && !value_match(inst_arg(inst, 0), OP_AND)
               ? inst
               : NULL;
}

// Strips one negation, and says whether there was one.
static bool strip_not(const Selector *s, Value **condition) {
    const Inst *inst = repeatable(s, *condition, OP_XOR);
    if (!inst || !value_equals(inst_arg(inst, 1), 1))
        return false;
    *condition = inst_arg(inst, 0);
    return true;
}

// An integer comparison that one instruction can make, with its own condition.
static const Inst *match_simple_compare(const Selector *s, Value *condition) {
    const Inst *inst = match_compare(s, condition);
    return inst && inst->op == OP_ICMP ? inst : NULL;
}

// The second comparison of `a && b` can be made conditional on the first when both fail in the same
// way, which exchanging the operands of one may bring about. Likewise for `a || b`.
static const Inst *match_chain(const Selector *s, Value *condition) {
    const Inst *both = repeatable(s, condition, OP_AND);
    both = both ? both : repeatable(s, condition, OP_OR);
    const Inst *first = both ? match_simple_compare(s, inst_arg(both, 0)) : NULL;
    const Inst *second = first ? match_simple_compare(s, inst_arg(both, 1)) : NULL;
    if (!second)
        return NULL;
    bool swaps = first->cond == cond_swap(second->cond) && !value_is_number(inst_arg(second, 1));
    return first->cond == second->cond || swaps ? both : NULL;
}

static ArmCond emit_chain(Selector *s, const Inst *both) {
    static const Forms cmp = {INST_CMP_IMM, INST_CMP_REG, INST_NONE};
    const Inst *first = inst_arg(both, 0)->inst, *second = inst_arg(both, 1)->inst;
    uint32_t left = first->cond != second->cond;
    ArmCond cond = arm_cond_of(first->cond);
    emit_flexible(s, cmp, REG_NONE, inst_arg(first, 0), inst_arg(first, 1), false);
    emit_flexible(s, cmp, REG_NONE, inst_arg(second, left), inst_arg(second, 1 - left), false)
        ->cond = (uint8_t)(both->op == OP_AND ? cond : arm_cond_invert(cond));
    return cond;
}

bool is_direct_condition(const Selector *s, Value *condition) {
    strip_not(s, &condition);
    return match_compare(s, condition) || match_chain(s, condition);
}

Inst *match_connective(const Selector *s, Value *condition) {
    Inst *both = foldable(s, condition, OP_AND);
    both = both ? both : foldable(s, condition, OP_OR);
    if (!both || match_chain(s, condition))
        return NULL;
    return both;
}

static ArmCond emit_plain_condition(Selector *s, Value *condition) {
    const Inst *inst = match_compare(s, condition);
    if (inst && inst->op == OP_ICMP)
        return emit_integer_compare(s, inst->cond, inst_arg(inst, 0), inst_arg(inst, 1));
    if (inst)
        return (inst->op == OP_FCMP ? emit_float_compare : emit_pair_compare)(s, inst);
    inst = match_chain(s, condition);
    if (inst)
        return emit_chain(s, inst);
    emit_with_imm(s, INST_CMP_IMM, REG_NONE, condition, 0);
    return ARM_NE;
}

ArmCond emit_condition(Selector *s, Value *condition) {
    bool is_negated = strip_not(s, &condition);
    ArmCond cond = emit_plain_condition(s, condition);
    return is_negated ? arm_cond_invert(cond) : cond;
}

void select_boolean(Selector *s, Inst *inst) {
    Reg result = result_reg(s, inst_result(inst));
    MIR(&s->b, INST_CSET, mo_def(result), mo_imm(emit_condition(s, inst_result(inst))));
}
