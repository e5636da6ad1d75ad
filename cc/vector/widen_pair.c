// Numbers of twice the lanes' width, as two vectors. This is the last resort for the upper bits of
// sums of products, and for their saturation, when no fixed-point instruction does the job.
#include "cc/vector/widen.h"

// Congruent to a node modulo 2^(2 * width). `high` is NULL if it failed.
typedef struct {
    Value *low, *high;
} Pair;

static Pair widen_pair(Widener *w, Node *node);

static Value *sign_of(Widener *w, Value *x) {
    return lanes_with(w, OP_ASHR, x, w->width - 1);
}

static Pair pair_of_invariant(Widener *w, const Node *node) {
    Value *whole = widen_scalar(w, node, w->width == 32 ? TYPE_I64 : TYPE_I32);
    Value *high = value_is_number(whole)
                      ? const_bits(w->func, type_element(w->ints), whole->bits >> w->width)
                      : build_resize(&w->before, type_element(w->ints),
                                     build_with_int(&w->before, OP_LSHR, whole, w->width), false);
    return (Pair){lanes_splat(w, widen_scalar(w, node, type_element(w->ints))),
                  lanes_splat(w, high)};
}

// Half the sum or difference of the low parts has the carry or the borrow in its top bit.
static Pair pair_of_sum(Widener *w, Node *node) {
    bool adds = node->kind == NODE_ADD;
    Pair a = widen_pair(w, node->args[0]), b = a.high ? widen_pair(w, node->args[1]) : a;
    Op op = adds ? OP_ADD : OP_SUB;
    Value *half = lanes_binary(w, adds ? OP_UHADD : OP_UHSUB, a.low, b.low);
    Value *carry = lanes_with(w, OP_LSHR, half, w->width - 1);
    Value *high = b.high && value_equals(b.high, 0) ? a.high : lanes_binary(w, op, a.high, b.high);
    return (Pair){lanes_binary(w, op, a.low, b.low), lanes_binary(w, op, high, carry)};
}

static Pair pair_of_product(Widener *w, Node *node) {
    bool is_signed;
    if (!widen_common_sign(w, node->args[0], node->args[1], &is_signed))
        return (Pair){0};
    Value *a = widen_low(w, node->args[0], w->width), *b = widen_low(w, node->args[1], w->width);
    return (Pair){lanes_binary(w, OP_MUL, a, b),
                  lanes_binary(w, is_signed ? OP_SMULH : OP_UMULH, a, b)};
}

static Value *invariant_choice(Widener *w, Value *test, Value *a, Value *b) {
    return lanes_splat(w, build_resize(&w->before, type_element(w->ints),
                                       build_select(&w->before, test, a, b), false));
}

// Factors that are zero or one stand in for a branch on whether the count reaches the upper part.
static Pair shift_by_invariant(Widener *w, Pair x, Op shift, Node *count) {
    Builder *b = &w->before;
    Value *lanes = splat_scalar(w, widen_low(w, count, w->width));
    if (!lanes)
        return (Pair){0};
    Value *by = build_resize(b, TYPE_I32, lanes, false);
    Value *zero = const_int(w->func, TYPE_I32, 0), *one = const_int(w->func, TYPE_I32, 1);
    Value *top = const_int(w->func, TYPE_I32, w->width - 1);
    Value *is_short = build_compare(b, COND_ULE, by, top);
    Value *short_count = invariant_choice(w, is_short, by, top);
    Value *excess = build_with_int(b, OP_ADD, by, -(int64_t)w->width);
    Value *gap = build_binary(b, OP_SUB, top, build_binary(b, OP_AND, by, top));
    Value *raise = build_binary(b, OP_SHL, const_int(w->func, TYPE_I32, 2), gap);
    Value *from_low = lanes_binary(w, OP_MUL, lanes_binary(w, OP_LSHR, x.low, short_count),
                                   invariant_choice(w, is_short, one, zero));
    Value *from_high = lanes_binary(w, shift, x.high, invariant_choice(w, is_short, zero, excess));
    from_high = lanes_binary(w, OP_MUL, from_high, invariant_choice(w, is_short, raise, one));
    Value *high = lanes_binary(w, shift, x.high, short_count);
    if (shift == OP_LSHR)
        high = lanes_binary(w, OP_MUL, high, invariant_choice(w, is_short, one, zero));
    return (Pair){lanes_binary(w, OP_ADD, from_low, from_high), high};
}

// Whether a pair holds the node exactly, and with which sign.
static bool fits_pair(const Widener *w, const Node *node, bool *is_signed) {
    if (node->kind == NODE_WRAP && node->bits == 2 * w->width) {
        *is_signed = node->is_signed;
        return true;
    }
    *is_signed = node_fits(node, 2 * w->width, true);
    return *is_signed || node_fits(node, 2 * w->width, false);
}

static Pair pair_of_shift(Widener *w, Node *node) {
    Node *count = node->args[1];
    bool is_signed;
    if (!fits_pair(w, node->args[0], &is_signed) ||
        !bounds_within(count->bounds, (Bounds){0, 2 * w->width - 1}) || !count->is_invariant)
        return (Pair){0};
    Pair x = widen_pair(w, node->args[0]);
    Op shift = is_signed ? OP_ASHR : OP_LSHR;
    if (!x.high || !node_is_number(count))
        return x.high ? shift_by_invariant(w, x, shift, count) : x;
    if (count->number >= w->width)
        return (Pair){lanes_with(w, shift, x.high, count->number - w->width),
                      is_signed ? sign_of(w, x.high) : const_int(w->func, w->ints, 0)};
    return (Pair){lanes_op(w, OP_SHL_INSERT, w->ints, lanes_with(w, OP_LSHR, x.low, count->number),
                           x.high, const_int(w->func, w->ints, w->width - count->number)),
                  lanes_with(w, shift, x.high, count->number)};
}

static Pair widen_pair(Widener *w, Node *node) {
    bool is_signed;
    node = node_unwrapped(node, 2 * w->width);
    if (!widen_spend(w))
        return (Pair){0};
    if (node_is_number(node) || node->kind == NODE_INVARIANT)
        return pair_of_invariant(w, node);
    if (widen_common_sign(w, node, node, &is_signed)) {
        Value *low = widen_low(w, node, w->width);
        return (Pair){low, node->bounds.low < 0 || !low ? sign_of(w, low)
                                                        : const_int(w->func, w->ints, 0)};
    }
    switch (node->kind) {
    case NODE_ADD:
    case NODE_SUB: return pair_of_sum(w, node);
    case NODE_MUL: return pair_of_product(w, node);
    case NODE_SHR: return pair_of_shift(w, node);
    default: return (Pair){0};
    }
}

Value *widen_shift_of_pair(Widener *w, Node *node) {
    Pair pair = pair_of_shift(w, node);
    return pair.high ? pair.low : NULL;
}

Value *widen_saturated_pair(Widener *w, Node *node, bool is_signed) {
    bool has_sign;
    if (node->kind == NODE_SHR ? !fits_pair(w, node->args[0], &has_sign)
                               : !fits_pair(w, node, &has_sign))
        return NULL;
    Pair x = has_sign || !is_signed ? widen_pair(w, node) : (Pair){0};
    if (!x.high || !x.low)
        return NULL;
    Value *zero = const_int(w->func, w->ints, 0), *fill = is_signed ? sign_of(w, x.low) : zero;
    Value *limit = lanes_with(w, OP_XOR, has_sign ? sign_of(w, x.high) : zero,
                              is_signed ? (int64_t)low_bits(w->width - 1) : -1);
    return lanes_op(w, OP_SELECT, w->ints, lanes_compare(w, COND_EQ, x.high, fill), x.low, limit);
}
