// Spells the scalar integer operations that the target lacks with plain ones. Below 32 bits they
// are worked out exactly in an i32; otherwise in their own type, by identities that avoid overflow.
#include "cc/opt/legalise/legaliser.h"

enum { EXPANDS = 1, SIGNED = 2, ROUNDS = 4, SATURATES = 8, WITH_DSP = 16 };

static const uint8_t traits[OP_COUNT] = {
    [OP_POPCOUNT] = EXPANDS,
    [OP_ABS_SAT] = EXPANDS | SIGNED | SATURATES,
    [OP_SABD] = EXPANDS | SIGNED,
    [OP_UABD] = EXPANDS,
    [OP_SADD_SAT] = EXPANDS | SIGNED | SATURATES | WITH_DSP,
    [OP_UADD_SAT] = EXPANDS | SATURATES,
    [OP_SSUB_SAT] = EXPANDS | SIGNED | SATURATES | WITH_DSP,
    [OP_USUB_SAT] = EXPANDS,
    [OP_SSHL_SAT] = EXPANDS | SIGNED | SATURATES,
    [OP_USHL_SAT] = EXPANDS | SATURATES,
    [OP_SRSHR] = EXPANDS | SIGNED,
    [OP_URSHR] = EXPANDS,
    [OP_SHADD] = EXPANDS | SIGNED,
    [OP_UHADD] = EXPANDS,
    [OP_SRHADD] = EXPANDS | SIGNED,
    [OP_URHADD] = EXPANDS,
    [OP_SHSUB] = EXPANDS | SIGNED,
    [OP_UHSUB] = EXPANDS,
    [OP_SMULH] = EXPANDS | SIGNED | WITH_DSP,
    [OP_UMULH] = EXPANDS,
    [OP_SRMULH] = EXPANDS | SIGNED | ROUNDS | WITH_DSP,
    [OP_URMULH] = EXPANDS | ROUNDS,
    [OP_QDMULH] = EXPANDS | SIGNED | SATURATES,
    [OP_QRDMULH] = EXPANDS | SIGNED | ROUNDS | SATURATES,
    [OP_SMUL_WIDE] = EXPANDS | SIGNED,
    [OP_UMUL_WIDE] = EXPANDS,
    [OP_SMUL_TOP] = EXPANDS | SIGNED,
    [OP_UMUL_TOP] = EXPANDS,
    [OP_SHL_INSERT] = EXPANDS,
    [OP_SHR_INSERT] = EXPANDS,
    [OP_STRUNC_SAT] = EXPANDS | SIGNED,
    [OP_UTRUNC_SAT] = EXPANDS,
    [OP_SUTRUNC_SAT] = EXPANDS | SIGNED,
    [OP_ROTR] = EXPANDS,
};

bool needs_expansion(const Target *target, const Inst *inst) {
    if (!traits[inst->op])
        return false;
    Type type = inst_result(inst)->type;
    bool has_word_form = inst->op == OP_ROTR || (target->dsp && (traits[inst->op] & WITH_DSP));
    return !type_is_vector(type) && !(type == TYPE_I32 && has_word_form);
}

static Op right_shift(Op op) {
    return traits[op] & SIGNED ? OP_ASHR : OP_LSHR;
}

static Value *inverted(Legaliser *l, Value *x) {
    return emit_with(l, OP_XOR, x, -1);
}

static Value *bit_at(Legaliser *l, Value *x, unsigned position) {
    Value *shifted = emit_with(l, OP_LSHR, x, position);
    return position + 1 == type_bits(x->type) ? shifted : emit_with(l, OP_AND, shifted, 1);
}

// `x` is wider than `to`.
static Value *clamp(Legaliser *l, Value *x, bool from_signed, Type to, bool to_signed) {
    int64_t greatest = (int64_t)low_bits(type_bits(to) - to_signed);
    if (from_signed)
        x = emit_with(l, OP_SMAX, x, to_signed ? ~greatest : 0);
    return emit_resize(l, to, emit_with(l, from_signed ? OP_SMIN : OP_UMIN, x, greatest), false);
}

// The signed limit on the side of zero where `x` lies.
static Value *limit_towards(Legaliser *l, Value *x) {
    unsigned top = type_bits(x->type) - 1;
    return emit_with(l, OP_XOR, emit_with(l, OP_ASHR, x, top), (int64_t)low_bits(top));
}

static Value *count_bits(Legaliser *l, Value *x) {
    if (x->type == TYPE_I64) {
        Value *low = count_bits(l, emit_resize(l, TYPE_I32, x, false));
        Value *high = count_bits(l, emit_resize(l, TYPE_I32, emit_with(l, OP_LSHR, x, 32), false));
        return emit_resize(l, TYPE_I64, emit(l, OP_ADD, low, high), false);
    }
    x = emit(l, OP_SUB, x, emit_with(l, OP_AND, emit_with(l, OP_LSHR, x, 1), 0x55555555));
    Value *even = emit_with(l, OP_AND, x, 0x33333333);
    x = emit(l, OP_ADD, even, emit_with(l, OP_AND, emit_with(l, OP_LSHR, x, 2), 0x33333333));
    x = emit_with(l, OP_AND, emit(l, OP_ADD, x, emit_with(l, OP_LSHR, x, 4)), 0x0f0f0f0f);
    return emit_with(l, OP_LSHR, emit_with(l, OP_MUL, x, 0x01010101), 24);
}

static Value *signed_saturating(Legaliser *l, Op op, Value *x, Value *y) {
    Value *result = emit(l, op, x, y);
    Value *changed = emit(l, OP_XOR, result, x);
    Value *could_overflow = emit(l, OP_XOR, op == OP_ADD ? result : x, y);
    Value *overflows = emit_compare_with(l, COND_SLT, emit(l, OP_AND, changed, could_overflow), 0);
    return emit_select(l, overflows, limit_towards(l, x), result);
}

static Value *saturating_shift(Legaliser *l, Op op, Value *x, Value *count) {
    Value *shifted = emit(l, OP_SHL, x, count);
    Value *fits = emit_compare(l, COND_EQ, emit(l, right_shift(op), shifted, count), x);
    Value *limit = op == OP_SSHL_SAT ? limit_towards(l, x) : const_int(l->func, x->type, -1);
    return emit_select(l, fits, shifted, limit);
}

static Value *rounding_shift(Legaliser *l, Op op, Value *x, Value *count) {
    Value *half = value_is_number(count) && count->bits > 0
                      ? emit_with(l, OP_LSHR, x, (int64_t)(count->bits - 1))
                      : emit(l, OP_LSHR, emit_with(l, OP_SHL, x, 1), count);
    half = emit_with(l, OP_AND, half, 1);
    return emit(l, OP_ADD, emit(l, right_shift(op), x, count), half);
}

static Value *halving(Legaliser *l, Op op, Value *x, Value *y) {
    Value *half = emit_with(l, right_shift(op), emit(l, OP_XOR, x, y), 1);
    if (op == OP_SHSUB || op == OP_UHSUB)
        return emit(l, OP_SUB, half, emit(l, OP_AND, inverted(l, x), y));
    if (op == OP_SRHADD || op == OP_URHADD)
        return emit(l, OP_SUB, emit(l, OP_OR, x, y), half);
    return emit(l, OP_ADD, emit(l, OP_AND, x, y), half);
}

// `x` and `y` have at least 32 bits.
static Value *in_own_type(Legaliser *l, Op op, Value *x, Value *y) {
    switch (op) {
    case OP_POPCOUNT: return count_bits(l, x);
    case OP_ABS_SAT:
        x = build_unary(&l->b, OP_ABS, x);
        return emit(l, OP_SUB, x, bit_at(l, x, type_bits(x->type) - 1));
    case OP_SABD:
    case OP_UABD: {
        Value *larger = emit(l, op == OP_SABD ? OP_SMAX : OP_UMAX, x, y);
        return emit(l, OP_SUB, larger, emit(l, op == OP_SABD ? OP_SMIN : OP_UMIN, x, y));
    }
    case OP_SADD_SAT: return signed_saturating(l, OP_ADD, x, y);
    case OP_SSUB_SAT: return signed_saturating(l, OP_SUB, x, y);
    case OP_UADD_SAT: return emit(l, OP_ADD, emit(l, OP_UMIN, x, inverted(l, y)), y);
    case OP_USUB_SAT: return emit(l, OP_SUB, emit(l, OP_UMAX, x, y), y);
    case OP_SSHL_SAT:
    case OP_USHL_SAT: return saturating_shift(l, op, x, y);
    case OP_SRSHR:
    case OP_URSHR: return rounding_shift(l, op, x, y);
    default: return halving(l, op, x, y);
    }
}

static Value *in_a_word(Legaliser *l, Op op, Value *x, Value *y) {
    Type type = x->type;
    bool is_signed = traits[op] & SIGNED;
    x = emit_resize(l, TYPE_I32, x, is_signed);
    y = emit_resize(l, TYPE_I32, y, is_signed);
    if (!(traits[op] & SATURATES))
        return emit_resize(l, type, in_own_type(l, op, x, y), false);
    Op plain = op == OP_SSUB_SAT                        ? OP_SUB
               : op == OP_SSHL_SAT || op == OP_USHL_SAT ? OP_SHL
                                                        : OP_ADD;
    Value *exact = op == OP_ABS_SAT ? build_unary(&l->b, OP_ABS, x) : emit(l, plain, x, y);
    return clamp(l, exact, is_signed, type, is_signed);
}

static Value *widening_product(Legaliser *l, Op op, Type type, Value *x, Value *y) {
    x = emit_resize(l, type, x, traits[op] & SIGNED);
    return emit(l, OP_MUL, x, emit_resize(l, type, y, traits[op] & SIGNED));
}

// The upper 64 bits of a product, by long multiplication.
static Value *long_product_high(Legaliser *l, Op op, Value *x, Value *y) {
    Value *x0 = emit_with(l, OP_AND, x, UINT32_MAX), *x1 = emit_with(l, right_shift(op), x, 32);
    Value *y0 = emit_with(l, OP_AND, y, UINT32_MAX), *y1 = emit_with(l, right_shift(op), y, 32);
    Value *carry = emit_with(l, OP_LSHR, emit(l, OP_MUL, x0, y0), 32);
    Value *first = emit(l, OP_ADD, emit(l, OP_MUL, x1, y0), carry);
    Value *first_low = emit_with(l, OP_AND, first, UINT32_MAX);
    Value *second = emit(l, OP_ADD, emit(l, OP_MUL, x0, y1), first_low);
    Value *high = emit_with(l, right_shift(op), first, 32);
    high = emit(l, OP_ADD, emit(l, OP_MUL, x1, y1), high);
    return emit(l, OP_ADD, high, emit_with(l, right_shift(op), second, 32));
}

static Value *high_product(Legaliser *l, Op op, Value *x, Value *y) {
    bool doubles = traits[op] & SATURATES, rounds = traits[op] & ROUNDS;
    unsigned width = type_bits(x->type), shift = width - doubles;
    Value *result;
    if (width == 64) {
        Value *low = emit(l, OP_MUL, x, y);
        result = emit_with(l, OP_SHL, long_product_high(l, op, x, y), doubles);
        result = doubles ? emit(l, OP_OR, result, bit_at(l, low, shift)) : result;
        result = rounds ? emit(l, OP_ADD, result, bit_at(l, low, shift - 1)) : result;
    } else {
        result = widening_product(l, op, width == 32 ? TYPE_I64 : TYPE_I32, x, y);
        result = emit_with(l, OP_ADD, result, (int64_t)rounds << shift >> 1);
        result = emit_resize(l, x->type, emit_with(l, right_shift(op), result, shift), false);
    }
    if (!doubles)
        return result;
    // Only the square of the least number overflows, and nothing else gives that number.
    Value *overflows = emit_compare_with(l, COND_EQ, result, ~(int64_t)low_bits(width - 1));
    return emit(l, OP_SUB, result, emit_resize(l, x->type, overflows, false));
}

static Value *rotate(Legaliser *l, Value *x, Value *count) {
    int64_t mask = type_bits(x->type) - 1;
    Value *right = emit(l, OP_LSHR, x, emit_with(l, OP_AND, count, mask));
    Value *back = emit(l, OP_SUB, const_int(l->func, x->type, 0), count);
    return emit(l, OP_OR, right, emit(l, OP_SHL, x, emit_with(l, OP_AND, back, mask)));
}

static Value *shift_insert(Legaliser *l, Op shift, Value *kept, Value *moved, Value *count) {
    Value *gap = inverted(l, emit(l, shift, const_int(l->func, kept->type, -1), count));
    kept = emit(l, OP_AND, kept, gap);
    return emit(l, OP_OR, kept, emit(l, shift, moved, count));
}

static Value *expand(Legaliser *l, const Inst *inst) {
    Op op = inst->op;
    Type type = inst_result(inst)->type;
    Value *x = inst_arg(inst, 0), *y = inst_arg(inst, inst->arg_count - 1);
    switch (op) {
    case OP_ROTR: return rotate(l, x, y);
    case OP_SHL_INSERT: return shift_insert(l, OP_SHL, x, inst_arg(inst, 1), y);
    case OP_SHR_INSERT: return shift_insert(l, OP_LSHR, x, inst_arg(inst, 1), y);
    case OP_SMUL_WIDE:
    case OP_UMUL_WIDE: return widening_product(l, op, type, x, y);
    case OP_SMUL_TOP:
    case OP_UMUL_TOP:
        x = emit_with(l, right_shift(op), x, type_bits(type) / 2);
        return emit(l, OP_MUL, x, emit_with(l, right_shift(op), y, type_bits(type) / 2));
    case OP_STRUNC_SAT:
    case OP_UTRUNC_SAT:
    case OP_SUTRUNC_SAT: return clamp(l, x, traits[op] & SIGNED, type, op == OP_STRUNC_SAT);
    case OP_SMULH:
    case OP_UMULH:
    case OP_SRMULH:
    case OP_URMULH:
    case OP_QDMULH:
    case OP_QRDMULH: return high_product(l, op, x, y);
    default: return type < TYPE_I32 ? in_a_word(l, op, x, y) : in_own_type(l, op, x, y);
    }
}

void legalise_by_expansion(Legaliser *l) {
    FOR_BLOCKS(block, l->func) {
        FOR_INSTS(inst, block) {
            if (needs_expansion(l->target, inst)) {
                l->b = builder_before(inst);
                inst_replace(inst, expand(l, inst));
            }
        }
    }
}
