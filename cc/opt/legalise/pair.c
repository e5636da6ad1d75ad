#include "cc/opt/legalise/pair.h"

static Value *number(Legaliser *l, int64_t value) {
    return const_int(l->func, TYPE_I32, value);
}

static bool is_zero_extended(Pair x) {
    return value_equals(x.high, 0);
}

// What `word` is an arithmetic shift of, or else itself. The two have the same sign.
static Value *sign_source(Value *word) {
    const Inst *shift = value_match(word, OP_ASHR);
    return shift ? inst_arg(shift, 0) : word;
}

static bool is_non_negative(const Value *word) {
    const Inst *inst = value_inst(word);
    if (!inst)
        return value_is_number(word) && value_signed(word) >= 0;
    if (inst->op != OP_AND && inst->op != OP_LSHR)
        return inst->op == OP_ZEXT;
    const Value *by = inst_arg(inst, 1);
    return value_is_number(by) && value_signed(by) > 0;
}

static bool is_sign_extended(Pair x) {
    const Inst *shift = value_match(x.high, OP_ASHR);
    if (shift)
        return value_equals(inst_arg(shift, 1), 31) && inst_arg(shift, 0) == sign_source(x.low);
    if (value_equals(x.high, -1))
        return value_is_number(x.low) && value_signed(x.low) < 0;
    return is_zero_extended(x) && is_non_negative(x.low);
}

static Value *sign_of(Legaliser *l, Value *word) {
    return is_non_negative(word) ? number(l, 0) : emit_with(l, OP_ASHR, sign_source(word), 31);
}

Pair pair_extend(Legaliser *l, Value *word, bool is_signed) {
    return (Pair){word, is_signed ? sign_of(l, word) : number(l, 0)};
}

static Pair build_pair(Legaliser *l, Op op, Value *const *args) {
    Inst *inst = build_inst(&l->b, op, args, (uint32_t)op_table[op].arg_count,
                            (Type[]){TYPE_I32, TYPE_I32}, 2);
    return (Pair){&inst->results[0], &inst->results[1]};
}

static Pair word_by_word(Legaliser *l, Op op, Pair x, Pair y) {
    Value *low = emit(l, op, x.low, y.low);
    return (Pair){low, emit(l, op, x.high, y.high)};
}

Pair pair_select(Legaliser *l, Value *condition, Pair if_true, Pair if_false) {
    Value *low = emit_select(l, condition, if_true.low, if_false.low);
    if (is_sign_extended(if_true) && is_sign_extended(if_false) && if_true.high != if_false.high)
        return pair_extend(l, low, true);
    return (Pair){low, emit_select(l, condition, if_true.high, if_false.high)};
}

Value *pair_compare(Legaliser *l, Cond cond, Pair x, Pair y) {
    if (x.high == y.high)
        return emit_compare(l, (Cond)(cond & ~(unsigned)COND_IS_SIGNED), x.low, y.low);
    if (is_sign_extended(x) && is_sign_extended(y))
        return emit_compare(l, cond, x.low, y.low);
    // Against the least or the greatest low word, some orderings depend on the high words alone.
    Cond order = (Cond)(cond & ~(unsigned)COND_IS_SIGNED);
    if (x.low == y.low || (value_equals(y.low, 0) && (order == COND_ULT || order == COND_UGE)) ||
        (value_equals(y.low, -1) && (order == COND_UGT || order == COND_ULE)))
        return emit_compare(l, cond, x.high, y.high);
    Inst *inst = BUILD(&l->b, OP_PAIR_CMP, TYPE_I1, x.low, x.high, y.low, y.high);
    inst->cond = cond;
    return inst_result(inst);
}

static Pair add_or_subtract(Legaliser *l, Op op, Pair x, Pair y) {
    if (value_equals(y.low, 0) || (op == OP_ADD && value_equals(x.low, 0)))
        return word_by_word(l, op, x, y);
    return build_pair(l, op == OP_ADD ? OP_PAIR_ADD : OP_PAIR_SUB,
                      (Value *[]){x.low, x.high, y.low, y.high});
}

static Pair multiply(Legaliser *l, Pair x, Pair y) {
    bool both_unsigned = is_zero_extended(x) && is_zero_extended(y);
    if (!both_unsigned && is_sign_extended(x) && is_sign_extended(y))
        return build_pair(l, OP_PAIR_SMUL, (Value *[]){x.low, y.low});
    Pair product = build_pair(l, OP_PAIR_UMUL, (Value *[]){x.low, y.low});
    product.high = emit(l, OP_ADD, product.high, emit(l, OP_MUL, x.low, y.high));
    product.high = emit(l, OP_ADD, product.high, emit(l, OP_MUL, x.high, y.low));
    return product;
}

bool pair_accumulate(Legaliser *l, Pair product, Pair *sum) {
    const Inst *inst = value_inst(product.low);
    if (!inst || (inst->op != OP_PAIR_SMUL && inst->op != OP_PAIR_UMUL) ||
        inst->block != l->b.block || product.low != &inst->results[0] ||
        product.high != &inst->results[1])
        return false;
    *sum = build_pair(l, inst->op == OP_PAIR_SMUL ? OP_PAIR_SMLA : OP_PAIR_UMLA,
                      (Value *[]){inst_arg(inst, 0), inst_arg(inst, 1), sum->low, sum->high});
    return true;
}

static Pair divide(Legaliser *l, Op op, Pair x, Pair y) {
    bool is_signed = op == OP_SDIV || op == OP_SREM, is_remainder = op == OP_SREM || op == OP_UREM;
    if (is_zero_extended(x) && is_zero_extended(y))
        return pair_extend(l, emit(l, is_remainder ? OP_UREM : OP_UDIV, x.low, y.low), false);
    if (is_signed && is_sign_extended(x) && is_sign_extended(y) && is_non_negative(y.low))
        return pair_extend(l, emit(l, op, x.low, y.low), true);
    Inst *call = emit_library_call(l, is_signed ? "__aeabi_ldivmod" : "__aeabi_uldivmod",
                                   (Value *[]){x.low, x.high, y.low, y.high}, 4, TYPE_I32, 4);
    Value *words = &call->results[is_remainder ? 2 : 0];
    return (Pair){&words[0], &words[1]};
}

static Pair long_shift(Legaliser *l, Op op, Pair x, Value *count) {
    Op pair_op = op == OP_SHL ? OP_PAIR_SHL : op == OP_LSHR ? OP_PAIR_LSHR : OP_PAIR_ASHR;
    return build_pair(l, pair_op, (Value *[]){x.low, x.high, count});
}

// By 32 + `count`.
static Pair shift_far(Legaliser *l, Op op, Pair x, Value *count) {
    if (op == OP_SHL)
        return (Pair){number(l, 0), emit(l, op, x.low, count)};
    return pair_extend(l, emit(l, op, x.high, count), op == OP_ASHR);
}

// By less than 32. A variable count may be 0, so the bits that cross over move in two steps.
static Pair shift_near(Legaliser *l, Op op, Pair x, Value *count) {
    bool is_left = op == OP_SHL;
    Op back = is_left ? OP_LSHR : OP_SHL;
    Value *source = is_left ? x.low : x.high;
    Value *crossing = source;
    if (value_is_number(count)) {
        crossing = emit_with(l, back, source, 32 - value_signed(count));
    } else {
        crossing = emit_with(l, back, crossing, 1);
        crossing = emit(l, back, crossing, emit_with(l, OP_XOR, count, 31));
    }
    Value *filled = emit(l, is_left ? OP_SHL : OP_LSHR, is_left ? x.high : x.low, count);
    filled = emit(l, OP_OR, filled, crossing);
    source = emit(l, op, source, count);
    return is_left ? (Pair){source, filled} : (Pair){filled, source};
}

static Pair shift_by_constant(Legaliser *l, Op op, Pair x, unsigned count) {
    if (count == 0)
        return x;
    if (count >= 32)
        return shift_far(l, op, x, number(l, count - 32));
    if (op != OP_SHL && is_zero_extended(x))
        return pair_extend(l, emit_with(l, OP_LSHR, x.low, count), false);
    if (op == OP_ASHR && is_sign_extended(x))
        return pair_extend(l, emit_with(l, op, x.low, count), true);
    if (l->target->long_shifts && !value_is_number(x.low) && !value_is_number(x.high) &&
        !is_sign_extended(x))
        return long_shift(l, op, x, number(l, count));
    if (op != OP_SHL || !is_sign_extended(x))
        return shift_near(l, op, x, number(l, count));
    Value *low = emit_with(l, OP_SHL, x.low, count);
    return (Pair){low, emit_with(l, OP_ASHR, x.low, 32 - count)};
}

static Pair shift(Legaliser *l, Op op, Pair x, Value *count) {
    if (value_is_number(count))
        return shift_by_constant(l, op, x, count->bits & 63);
    if (l->target->long_shifts)
        return long_shift(l, op, x, count);
    Value *within = emit_with(l, OP_AND, count, 31);
    Pair near = shift_near(l, op, x, within);
    Pair far =
        op == OP_SHL ? (Pair){number(l, 0), near.low} : pair_extend(l, near.high, op == OP_ASHR);
    return pair_select(l, emit_compare_with(l, COND_ULT, count, 32), near, far);
}

// `first` is the word at the end where counting starts.
static Pair count_zeros(Legaliser *l, Op op, Value *first, Value *second) {
    Value *near = build_unary(&l->b, op, first);
    Value *far = emit_with(l, OP_ADD, build_unary(&l->b, op, second), 32);
    return pair_extend(l, emit_select(l, emit_compare_with(l, COND_NE, first, 0), near, far),
                       false);
}

Pair pair_operate(Legaliser *l, Op op, Pair x, Pair y) {
    switch (op) {
    case OP_AND:
    case OP_OR:
    case OP_XOR: return word_by_word(l, op, x, y);
    case OP_ADD:
    case OP_SUB: return add_or_subtract(l, op, x, y);
    case OP_MUL: return multiply(l, x, y);
    case OP_SDIV:
    case OP_UDIV:
    case OP_SREM:
    case OP_UREM: return divide(l, op, x, y);
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR: return shift(l, op, x, y.low);
    case OP_CLZ: return count_zeros(l, op, x.high, x.low);
    case OP_CTZ: return count_zeros(l, op, x.low, x.high);
    case OP_BSWAP:
    case OP_BITREV: {
        Value *low = build_unary(&l->b, op, x.high);
        return (Pair){low, build_unary(&l->b, op, x.low)};
    }
    case OP_SMIN: return pair_select(l, pair_compare(l, COND_SLT, x, y), x, y);
    case OP_SMAX: return pair_select(l, pair_compare(l, COND_SLT, x, y), y, x);
    case OP_UMIN: return pair_select(l, pair_compare(l, COND_ULT, x, y), x, y);
    case OP_UMAX: return pair_select(l, pair_compare(l, COND_ULT, x, y), y, x);
    case OP_ABS: {
        Value *sign = sign_of(l, x.high);
        Pair signs = {sign, sign};
        return add_or_subtract(l, OP_SUB, word_by_word(l, OP_XOR, x, signs), signs);
    }
    default: UNREACHABLE();
    }
}
