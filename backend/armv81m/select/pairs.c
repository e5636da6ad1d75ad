// Selection of the operations on pairs of words that stand for 64-bit integers.
#include "backend/armv81m/select/selector.h"

typedef struct {
    Value *low, *high;
} Pair;

static Pair pair_at(const Inst *inst, uint32_t index) {
    return (Pair){inst_arg(inst, index), inst_arg(inst, index + 1)};
}

static void emit_sum(Selector *s, Reg low, Reg high, Pair x, Pair y) {
    static const Forms add = {INST_ADD_IMM, INST_ADD_REG, INST_ADD_SHIFT};
    static const Forms adc = {INST_ADC_IMM, INST_ADC_REG, INST_ADC_SHIFT};
    bool keep_low = is_better_second(s, x.low, y.low);
    bool keep_high = is_better_second(s, x.high, y.high);
    emit_flexible(s, add, low, keep_low ? x.low : y.low, keep_low ? y.low : x.low, true);
    emit_flexible(s, adc, high, keep_high ? x.high : y.high, keep_high ? y.high : x.high, false);
}

// With REG_NONE for `low`, only the flags are wanted.
static void emit_difference(Selector *s, Reg low, Reg high, Pair x, Pair y) {
    static const Forms cmp = {INST_CMP_IMM, INST_CMP_REG, INST_CMP_SHIFT};
    static const Forms sub = {INST_SUB_IMM, INST_SUB_REG, INST_SUB_SHIFT};
    static const Forms rsb = {INST_RSB_IMM, INST_RSB_REG, INST_RSB_SHIFT};
    static const Forms sbc = {INST_SBC_IMM, INST_SBC_REG, INST_SBC_SHIFT};
    if (low == REG_NONE)
        emit_flexible(s, cmp, REG_NONE, x.low, y.low, false);
    else if (is_better_second(s, x.low, y.low))
        emit_flexible(s, sub, low, x.low, y.low, true);
    else
        emit_flexible(s, rsb, low, y.low, x.low, true);
    emit_flexible(s, sbc, high, x.high, y.high, low == REG_NONE);
}

static void emit_pair_equality(Selector *s, Pair x, Pair y) {
    static const Forms cmp = {INST_CMP_IMM, INST_CMP_REG, INST_NONE};
    if (value_equals(y.low, 0) && value_equals(y.high, 0)) {
        EMIT(s, INST_ORR_REG, temp_reg(s, CLASS_GPR), x.low, x.high)->sets_flags = true;
    } else {
        emit_flexible(s, cmp, REG_NONE, x.low, y.low, false);
        emit_flexible(s, cmp, REG_NONE, x.high, y.high, false)->cond = ARM_EQ;
    }
}

ArmCond emit_pair_compare(Selector *s, const Inst *compare) {
    Pair x = pair_at(compare, 0), y = pair_at(compare, 2);
    Cond cond = compare->cond;
    if (cond_is_equality(cond)) {
        emit_pair_equality(s, x, y);
        return arm_cond_of(cond);
    }
    // A subtraction with borrow leaves Z meaningless, so it can tell only "less" from the rest.
    bool needs_zero_flag = !(cond & WHEN_EQUAL) != !(cond & WHEN_GREATER);
    emit_difference(s, REG_NONE, temp_reg(s, CLASS_GPR), needs_zero_flag ? y : x,
                    needs_zero_flag ? x : y);
    return arm_cond_of(needs_zero_flag ? cond_swap(cond) : cond);
}

static void emit_two_results(Selector *s, InstKind kind, const Reg results[2], Value *const *inputs,
                             uint32_t count, const MOperand *last) {
    MOperand operands[INST_MAX_OPERANDS] = {mo_def(results[0]), mo_def(results[1])};
    for (uint32_t i = 0; i < count; i++)
        operands[2 + i] = use_of(s, inputs[i]);
    if (last)
        operands[2 + count++] = *last;
    mir_build(&s->b, kind, operands, 2 + count);
}

static void emit_long_shift(Selector *s, const Reg results[2], const Inst *inst) {
    Pair x = pair_at(inst, 0);
    Value *amount = inst_arg(inst, 2);
    InstKind kind = inst->op == OP_PAIR_ASHR ? INST_ASRL_REG : INST_LSLL_REG;
    MOperand count;
    if (value_is_number(amount) && amount->bits >= 1 && amount->bits <= 32) {
        kind = inst->op == OP_PAIR_SHL    ? INST_LSLL_IMM
               : inst->op == OP_PAIR_LSHR ? INST_LSRL_IMM
                                          : INST_ASRL_IMM;
        count = mo_imm((int64_t)amount->bits);
    } else if (inst->op == OP_PAIR_LSHR) {
        // There is no LSRL by a register, but LSLL reverses for a negative count.
        count = mo_use(temp_reg(s, CLASS_GPR));
        emit_with_imm(s, INST_RSB_IMM, count.reg, amount, 0);
    } else {
        count = use_of(s, amount);
    }
    emit_two_results(s, kind, results, VALUES(x.low, x.high), &count);
}

void select_pair(Selector *s, Inst *inst) {
    Reg results[2];
    for (uint32_t i = 0; i < 2; i++)
        results[i] = result_reg(s, &inst->results[i]);
    Pair x = pair_at(inst, 0);
    switch (inst->op) {
    case OP_PAIR_ADD: emit_sum(s, results[0], results[1], x, pair_at(inst, 2)); break;
    case OP_PAIR_SUB: emit_difference(s, results[0], results[1], x, pair_at(inst, 2)); break;
    case OP_PAIR_SMUL:
    case OP_PAIR_UMUL:
        emit_two_results(s, inst->op == OP_PAIR_SMUL ? INST_SMULL : INST_UMULL, results,
                         VALUES(x.low, x.high), NULL);
        break;
    case OP_PAIR_SMLA:
    case OP_PAIR_UMLA:
        emit_two_results(s, inst->op == OP_PAIR_SMLA ? INST_SMLAL : INST_UMLAL, results,
                         VALUES(inst_arg(inst, 2), inst_arg(inst, 3), x.low, x.high), NULL);
        break;
    default: emit_long_shift(s, results, inst);
    }
}
