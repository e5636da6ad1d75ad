// Fixed-point arithmetic: the ways to get at bits that a lane has no room for. Each rule covers one
// node and its operands, and is guarded only by their bounds.
#include "cc/vector/widen.h"

static Value *exact_pair(Widener *w, Op op, Node *a, Node *b) {
    Value *left = widen_low(w, a, w->width);
    return lanes_binary(w, op, left, left ? widen_low(w, b, w->width) : NULL);
}

static bool both_fit(const Widener *w, const Node *node, bool is_signed) {
    return node_fits(node->args[0], w->width, is_signed) &&
           node_fits(node->args[1], w->width, is_signed);
}

// If `sum` adds a half before `count` bits are dropped, gives what it is added to.
static Node *rounded_term(const Node *sum, int64_t count) {
    int64_t addend;
    return node_is_with(sum, NODE_ADD, &addend) && count < 63 && addend == (int64_t)1 << (count - 1)
               ? sum->args[0]
               : NULL;
}

// What has the node as the top half of its lanes, or as the bottom; NULL if nothing does.
static Node *half_of_lane(const Widener *w, Node *node, bool is_top, bool is_signed) {
    unsigned half = w->width / 2;
    int64_t count;
    if (!node_fits(node, half, is_signed) || half < 8)
        return NULL;
    if (!is_top)
        return node->kind == NODE_WRAP && node->bits == half ? node->args[0] : node;
    if (node->is_invariant && w->kernel->pairs_rounds)
        return node_with(w->graph, NODE_SHL, node, half);
    Node *field = node_unwrapped(node, half);
    if (!node_is_with(field, NODE_SHR, &count) || count != half)
        return NULL;
    return field->args[0];
}

static Value *widen_half_product(Widener *w, Node *node) {
    unsigned half = w->width / 2;
    for (unsigned i = 0; i < 4; i++) {
        bool is_top = i < 2, is_signed = i % 2 == 0;
        Node *a = half_of_lane(w, node->args[0], is_top, is_signed);
        Node *b = half_of_lane(w, node->args[1], is_top, is_signed);
        if (a && b && is_top)
            return exact_pair(w, is_signed ? OP_SMUL_TOP : OP_UMUL_TOP, a, b);
        if (!a || !b || (a == node->args[0] && b == node->args[1]) ||
            (b->is_invariant && !w->kernel->pairs_rounds))
            continue;
        Type narrow = type_like(w->ints, type_int(half));
        Value *left = lanes_op(w, OP_TRUNC, narrow, widen_low(w, a, half), NULL, NULL);
        Value *right = lanes_op(w, OP_TRUNC, narrow, widen_low(w, b, half), NULL, NULL);
        return lanes_op(w, is_signed ? OP_SMUL_WIDE : OP_UMUL_WIDE, w->ints, left, right, NULL);
    }
    return NULL;
}

Value *widen_product(Widener *w, Node *node, unsigned bits) {
    // A constant factor joins an invariant one.
    Node *inner = node->args[0];
    if (node->args[1]->is_invariant && inner->kind == NODE_MUL && inner->args[1]->is_invariant) {
        Value *factor = widen_low(w, inner->args[1], bits);
        factor = lanes_binary(w, OP_MUL, factor, widen_low(w, node->args[1], bits));
        return lanes_binary(w, OP_MUL, widen_low(w, inner->args[0], bits), factor);
    }
    unsigned shift;
    if (node_is_scaled(node, &shift))
        return shift >= bits
                   ? const_int(w->func, w->ints, 0)
                   : lanes_with(w, OP_SHL, widen_low(w, node->args[0], bits - shift), shift);
    Value *product = bits > w->width / 2 ? widen_half_product(w, node) : NULL;
    if (product)
        return product;
    Value *a = widen_low(w, node->args[0], bits);
    return lanes_binary(w, OP_MUL, a, a ? widen_low(w, node->args[1], bits) : NULL);
}

// A count, held down to `most`.
static Value *limited_count(Widener *w, Node *count, int64_t most) {
    return widen_low(w, node_with(w->graph, NODE_MIN, count, most), w->width);
}

// A count may be more than the lanes' width, and then takes two shifts.
static Value *shift_by_variable(Widener *w, Op op, Value *x, Node *count) {
    int64_t most = w->width - 1;
    x = lanes_binary(w, op, x, limited_count(w, count, most));
    if (count->bounds.high <= most || op == OP_ASHR)
        return x;
    Node *excess = node_with(w->graph, NODE_SUB, node_with(w->graph, NODE_MAX, count, most), most);
    return lanes_binary(w, op, x, limited_count(w, excess, 1));
}

Value *widen_shift_left(Widener *w, Node *node, unsigned bits) {
    Node *count = node->args[1];
    Value *x = widen_low(w, node->args[0], bits);
    if (count->is_invariant && count->bounds.high >= w->width)
        return lanes_binary(w, OP_MUL, x,
                            shift_by_variable(w, OP_SHL, const_int(w->func, w->ints, 1), count));
    return shift_by_variable(w, OP_SHL, x, count);
}

static Value *shift_exact(Widener *w, Value *x, int64_t count, bool is_signed) {
    if (count >= w->width && !is_signed)
        return x ? const_int(w->func, w->ints, 0) : NULL;
    return lanes_with(w, is_signed ? OP_ASHR : OP_LSHR, x, MIN(count, w->width - 1));
}

// (a + b) >> 1 and its kin never overflow.
static Value *widen_halving(Widener *w, Node *sum, int64_t count, bool rounds) {
    bool is_signed;
    if ((sum->kind != NODE_ADD && sum->kind != NODE_SUB) ||
        (rounds && (count > 1 || sum->kind == NODE_SUB)) ||
        !widen_common_sign(w, sum->args[0], sum->args[1], &is_signed))
        return NULL;
    Op op = sum->kind == NODE_SUB ? (is_signed ? OP_SHSUB : OP_UHSUB)
            : rounds              ? (is_signed ? OP_SRHADD : OP_URHADD)
                                  : (is_signed ? OP_SHADD : OP_UHADD);
    return shift_exact(w, exact_pair(w, op, sum->args[0], sum->args[1]), count - 1,
                       is_signed || sum->kind == NODE_SUB);
}

// The factor times 2^shift, if the lanes hold that.
static Node *scaled_up(Widener *w, Node *factor, int64_t shift, bool is_signed) {
    Node *scaled = node_with(w->graph, NODE_SHL, factor, shift);
    return node_fits(scaled, w->width, is_signed) ? scaled : NULL;
}

// The instructions that give a product's upper half, and do no more than that.
static Value *widen_high_product(Widener *w, Node *product, int64_t count, bool rounds,
                                 bool may_saturate) {
    int64_t width = w->width;
    for (unsigned i = 0; i < 2; i++) {
        bool is_signed = i == 0;
        Node *a = product->args[0], *b = product->args[1];
        if (!both_fit(w, product, is_signed))
            continue;
        Op high = rounds ? (is_signed ? OP_SRMULH : OP_URMULH) : (is_signed ? OP_SMULH : OP_UMULH);
        if (count == width - 1 && is_signed && may_saturate)
            return exact_pair(w, rounds ? OP_QRDMULH : OP_QDMULH, a, b);
        if (count == width)
            return exact_pair(w, high, a, b);
        if (count > width && count < 2 * width) {
            Value *upper = exact_pair(w, is_signed ? OP_SMULH : OP_UMULH, a, b);
            return rounds ? lanes_with(w, is_signed ? OP_SRSHR : OP_URSHR, upper, count - width)
                          : shift_exact(w, upper, count - width, is_signed);
        }
        for (unsigned side = 0; side < 2 && count < width; side++) {
            Node *scaled = scaled_up(w, side == 0 ? b : a, width - 1 - count, true);
            // Doubling has a form that takes a scalar, and can't saturate unless both are the
            // least.
            if (is_signed && scaled && scaled->bounds.low > bounds_of_type(w->width, true).low)
                return exact_pair(w, rounds ? OP_QRDMULH : OP_QDMULH, side == 0 ? a : b, scaled);
            if ((scaled = scaled_up(w, side == 0 ? b : a, width - count, is_signed)))
                return exact_pair(w, high, side == 0 ? a : b, scaled);
        }
    }
    return NULL;
}

// A doubled product saturates only if both factors are the least, and then it is the one negated.
// So if an invariant factor is the least, zero takes its place and the other is subtracted.
static Value *widen_wrapping_doubled(Widener *w, Node *product, bool rounds) {
    Value *factor = splat_scalar(w, widen_low(w, product->args[1], w->width));
    if (!factor)
        return NULL;
    Builder *b = &w->before;
    Value *least = const_bits(w->func, factor->type, (uint64_t)1 << (w->width - 1));
    Value *is_least =
        build_convert(b, OP_SEXT, factor->type, build_compare(b, COND_EQ, factor, least));
    factor = build_binary(b, OP_AND, factor, build_with_int(b, OP_XOR, is_least, -1));
    Value *x = widen_low(w, product->args[0], w->width);
    Value *usual = lanes_binary(w, rounds ? OP_QRDMULH : OP_QDMULH, x, lanes_splat(w, factor));
    return lanes_binary(w, OP_ADD, usual, lanes_binary(w, OP_MUL, x, lanes_splat(w, is_least)));
}

// Bits from the middle of a product are put together from its two halves.
static Value *widen_middle_product(Widener *w, Node *product, int64_t count, bool rounds) {
    bool is_signed;
    if (count >= w->width || !widen_common_sign(w, product->args[0], product->args[1], &is_signed))
        return NULL;
    if (is_signed && count == w->width - 1 && product->args[1]->is_invariant &&
        product->args[1]->kind != NODE_PATTERN)
        return widen_wrapping_doubled(w, product, rounds);
    Value *low = exact_pair(w, OP_MUL, product->args[0], product->args[1]);
    Value *high =
        exact_pair(w, is_signed ? OP_SMULH : OP_UMULH, product->args[0], product->args[1]);
    if (rounds) {
        low = lanes_with(w, OP_URSHR, low, count);
        return lanes_binary(w, OP_ADD,
                            lanes_with(w, OP_MUL, high, (int64_t)1 << (w->width - count)), low);
    }
    low = lanes_with(w, OP_LSHR, low, count);
    return lanes_op(w, OP_SHL_INSERT, w->ints, low, high,
                    const_int(w->func, w->ints, w->width - count));
}

static Value *shift_by_number(Widener *w, Node *x, int64_t count, unsigned bits) {
    Node *term = rounded_term(x, count), *inner = term ? term : x;
    bool is_signed;
    Value *result = NULL;
    if (count == 1 && (result = widen_halving(w, inner, count, term != NULL)))
        return result;
    if (term && count < w->width && widen_common_sign(w, term, term, &is_signed))
        return lanes_with(w, is_signed ? OP_SRSHR : OP_URSHR, widen_low(w, term, w->width), count);
    if (widen_common_sign(w, x, x, &is_signed))
        return shift_exact(w, widen_low(w, x, (unsigned)MIN(w->width, bits + count)), count,
                           is_signed && x->bounds.low < 0);
    if (bits + count <= w->width)
        return term ? lanes_with(w, OP_URSHR, widen_low(w, term, bits + (unsigned)count), count)
                    : lanes_with(w, OP_LSHR, widen_low(w, x, bits + (unsigned)count), count);
    if (x->kind == NODE_WRAP && bits + count <= x->bits)
        return shift_by_number(w, x->args[0], count, bits);
    // What a small negative number wraps to has copies of its sign up to the top.
    if (x->kind == NODE_WRAP && !x->is_signed && count < x->bits &&
        node_fits(x->args[0], w->width, true)) {
        Value *value = widen_low(w, x->args[0], w->width);
        unsigned kept = x->bits - (unsigned)count;
        return count >= w->width - 1 && kept == 1
                   ? lanes_with(w, OP_LSHR, value, w->width - 1)
                   : lanes_extension(w, shift_exact(w, value, count, true), kept, false);
    }
    if (inner->kind != NODE_MUL)
        return widen_halving(w, x, count, false);
    Node *shifted = node_with(w->graph, NODE_SHR, x, count);
    result = widen_high_product(w, inner, count, term != NULL, node_fits(shifted, w->width, true));
    return result ? result : widen_middle_product(w, inner, count, term != NULL);
}

// Whether `sum` adds `1 << (count - 1)`, for an invariant count.
static bool is_rounded_by(const Node *sum, const Node *count) {
    int64_t most = 31;
    count = node_is_with(count, NODE_MIN, &most) ? count->args[0] : count;
    if (sum->kind != NODE_ADD || sum->args[1]->kind != NODE_INVARIANT ||
        count->kind != NODE_INVARIANT || most != 31 || sum->args[1]->bits != 32)
        return false;
    const Inst *half = value_match(sum->args[1]->value, OP_SHL);
    const Inst *less = half ? value_match(inst_arg(half, 1), OP_ADD) : NULL;
    return less && value_equals(inst_arg(half, 0), 1) && inst_arg(less, 0) == count->value &&
           value_equals(inst_arg(less, 1), -1);
}

Value *widen_shift_right(Widener *w, Node *node, unsigned bits) {
    Node *x = node->args[0], *count = node->args[1];
    bool is_signed;
    Value *result = NULL;
    if (node_is_number(count) && count->number > 0 && count->number < 64)
        result = shift_by_number(w, x, count->number, bits);
    else if (is_rounded_by(x, count) && count->bounds.high < w->width &&
             widen_common_sign(w, x->args[0], x->args[0], &is_signed))
        result = exact_pair(w, is_signed ? OP_SRSHR : OP_URSHR, x->args[0], count);
    else if (widen_common_sign(w, x, x, &is_signed))
        result =
            shift_by_variable(w, is_signed ? OP_ASHR : OP_LSHR, widen_low(w, x, w->width), count);
    result = result ? result : widen_shift_of_pair(w, node);
    return result ? result : widen_fail(w, TOO_WIDE);
}

// After Granlund and Montgomery, with the least multiplier that serves the dividend's own bounds.
Value *widen_division(Widener *w, Node *node) {
    Node *x = node->args[0];
    CHECK(node_is_number(node->args[1]));
    uint64_t divisor = (uint64_t)node->args[1]->number;
    bool is_signed = x->bounds.low < 0;
    Value *value = widen_exact(w, x, is_signed);
    if (!value || divisor > low_bits(w->width - 1))
        return widen_fail(w, TOO_WIDE);
    Value *negative = is_signed ? lanes_with(w, OP_LSHR, value, w->width - 1) : NULL;
    if (is_signed && is_power_of_two(divisor)) {
        Value *bias =
            divisor == 2 ? negative : lanes_with(w, OP_MUL, negative, (int64_t)divisor - 1);
        return lanes_with(w, OP_ASHR, lanes_binary(w, OP_ADD, value, bias),
                          trailing_zeros(divisor));
    }
    uint64_t largest = (uint64_t)MAX(x->bounds.high, -x->bounds.low), multiplier;
    unsigned shift = 0;
    for (;; shift++) {
        uint64_t scale = (uint64_t)1 << (w->width + shift);
        multiplier = scale / divisor + 1;
        if ((multiplier * divisor - scale) * largest < scale)
            break;
    }
    Value *high = lanes_with(w, is_signed ? OP_SMULH : OP_UMULH, value, (int64_t)multiplier);
    bool lost_top = multiplier > low_bits(is_signed ? w->width - 1 : w->width);
    if (!is_signed)
        return lost_top ? lanes_with(w, OP_LSHR, lanes_binary(w, OP_UHADD, high, value), shift - 1)
                        : lanes_with(w, OP_LSHR, high, shift);
    if (multiplier > low_bits(w->width))
        return widen_fail(w, TOO_WIDE);
    high = lanes_with(w, OP_ASHR, lost_top ? lanes_binary(w, OP_ADD, high, value) : high, shift);
    return lanes_binary(w, OP_ADD, high, negative);
}

static Value *saturate_invariant(Widener *w, const Node *node, bool is_signed) {
    Bounds bounds = bounds_of_type(w->width, is_signed);
    if (node_is_number(node))
        return const_int(w->func, w->ints, MIN(MAX(node->number, bounds.low), bounds.high));
    Type type = node->bits > 32 ? TYPE_I64 : TYPE_I32;
    Value *value = widen_scalar(w, node, type);
    if (node->bounds.low < bounds.low)
        value = build_with_int(&w->before, OP_SMAX, value, bounds.low);
    if (node->bounds.high > bounds.high)
        value = build_with_int(&w->before, node->is_signed ? OP_SMIN : OP_UMIN, value, bounds.high);
    return lanes_splat(w, build_resize(&w->before, type_element(w->ints), value, false));
}

// Clamping commutes with minimum and maximum.
Value *widen_saturated_extreme(Widener *w, Node *node, bool is_signed) {
    Bounds bounds = bounds_of_type(w->width, is_signed);
    bool is_min = node->kind == NODE_MIN;
    const Node *limit = node->args[1];
    Value *a = widen_saturated(w, node->args[0], is_signed);
    if (!a || (is_min ? limit->bounds.low >= bounds.high : limit->bounds.high <= bounds.low))
        return a;
    Op op = is_min ? (is_signed ? OP_SMIN : OP_UMIN) : (is_signed ? OP_SMAX : OP_UMAX);
    return lanes_binary(w, op, a, widen_saturated(w, node->args[1], is_signed));
}

static Value *saturate_sum(Widener *w, Node *node, bool is_signed) {
    Node *a = node->args[0], *b = node->args[1];
    bool adds = node->kind == NODE_ADD;
    if (!both_fit(w, node, is_signed) && b->bounds.high <= 0) {
        b = node_binary(w->graph, NODE_SUB, node_number(w->graph, 0), b);
        adds = !adds;
    }
    if (node_fits(a, w->width, is_signed) && node_fits(b, w->width, is_signed))
        return exact_pair(w,
                          adds ? (is_signed ? OP_SADD_SAT : OP_UADD_SAT)
                               : (is_signed ? OP_SSUB_SAT : OP_USUB_SAT),
                          a, b);
    if (is_signed || !node_fits(a, w->width, false))
        return NULL;
    // An unsigned number and an offset of either sign: add what is positive, take off what is not.
    if (b->kind != NODE_INVARIANT || !node_fits(b, 32, true))
        return NULL;
    Value *offset = widen_scalar(w, b, TYPE_I32);
    Value *above = build_with_int(&w->before, OP_SMAX, offset, 0);
    Value *below = build_binary(&w->before, OP_SUB, above, offset);
    Value *result = widen_low(w, a, w->width);
    for (unsigned i = 0; i < 2; i++) {
        Node *part = node_invariant(w->graph, adds == (i == 0) ? above : below,
                                    range_unsigned(0, 1U << 31, 32));
        part = node_wrap(w->graph, part, 32, false);
        result = lanes_binary(w, i == 0 ? OP_UADD_SAT : OP_USUB_SAT, result,
                              saturate_invariant(w, part, false));
    }
    return result;
}

static Value *saturate_shift_left(Widener *w, Node *x, Node *count, bool is_signed) {
    // Any signed number that is not zero has saturated, or reached the least, by then.
    if (!is_signed && count->bounds.high >= w->width)
        return NULL;
    Value *value = widen_saturated(w, x, is_signed);
    return lanes_binary(w, is_signed ? OP_SSHL_SAT : OP_USHL_SAT, value,
                        limited_count(w, count, w->width - 1));
}

static Value *saturate_operation(Widener *w, Node *node, bool is_signed) {
    Node *x = node->args[0];
    unsigned shift;
    int64_t count;
    if (node->kind == NODE_ADD || node->kind == NODE_SUB)
        return saturate_sum(w, node, is_signed);
    if (node->kind == NODE_ABS && is_signed && node_fits(x, w->width, true))
        return lanes_op(w, OP_ABS_SAT, w->ints, widen_low(w, x, w->width), NULL, NULL);
    if (node_is_scaled(node, &shift))
        return saturate_shift_left(w, x, node_number(w->graph, shift), is_signed);
    if (node->kind == NODE_SHL)
        return saturate_shift_left(w, x, node->args[1], is_signed);
    if (node->kind == NODE_SELECT && widen_spend(w)) {
        Value *a = widen_saturated(w, node->args[1], is_signed);
        Value *b = widen_saturated(w, node->args[2], is_signed);
        return a && b ? lanes_op(w, OP_SELECT, w->ints, widen_value(w, x), a, b) : NULL;
    }
    if (!node_is_with(node, NODE_SHR, &count) || count != w->width - 1 || !is_signed)
        return NULL;
    Node *term = rounded_term(x, count), *product = term ? term : x;
    return product->kind == NODE_MUL && both_fit(w, product, true)
               ? widen_high_product(w, product, count, term != NULL, true)
               : NULL;
}

Value *widen_saturated(Widener *w, Node *node, bool is_signed) {
    if (node_fits(node, w->width, is_signed))
        return widen_low(w, node, w->width);
    if (node->kind == NODE_MIN || node->kind == NODE_MAX)
        return widen_spend(w) ? widen_saturated_extreme(w, node, is_signed) : NULL;
    if (node_is_number(node) || node->kind == NODE_INVARIANT)
        return saturate_invariant(w, node, is_signed);
    Value *result = saturate_operation(w, node, is_signed);
    if (!result && !node_fits(node, w->width, !is_signed))
        result = widen_saturated_pair(w, node, is_signed);
    if (result || !node_fits(node, w->width, !is_signed))
        return result ? result : widen_fail(w, TOO_WIDE);
    Value *other = widen_low(w, node, w->width);
    return is_signed ? lanes_with(w, OP_UMIN, other, (int64_t)low_bits(w->width - 1))
                     : lanes_with(w, OP_SMAX, other, 0);
}

static bool has_wide_limit(const Widener *w, const Node *node) {
    return (node->kind == NODE_MIN || node->kind == NODE_MAX) &&
           node->args[1]->kind == NODE_INVARIANT && node_fits(node->args[1], 32, true) &&
           !node_fits(node->args[1], w->width, true);
}

// What the clamp makes of `number`.
static Value *clamp_scalar(Widener *w, const Node *node, int64_t number) {
    if (!has_wide_limit(w, node))
        return const_int(w->func, TYPE_I32, number);
    Value *inner = clamp_scalar(w, node->args[0], number);
    return build_binary(&w->before, node->kind == NODE_MIN ? OP_SMIN : OP_SMAX,
                        widen_scalar(w, node->args[1], TYPE_I32), inner);
}

// What it makes of the lanes' two ends serve as limits: they are either within those, or equal.
Value *widen_wide_clamp(Widener *w, Node *node) {
    Node *x = node;
    bool is_signed;
    while (has_wide_limit(w, x))
        x = x->args[0];
    if (x == node || !widen_common_sign(w, x, x, &is_signed) || w->width == 32)
        return NULL;
    Bounds ends = bounds_of_type(w->width, is_signed);
    Value *result = widen_low(w, x, w->width);
    for (unsigned i = 0; i < 2 && result; i++) {
        Value *limit = build_resize(&w->before, type_element(w->ints),
                                    clamp_scalar(w, node, i == 0 ? ends.low : ends.high), false);
        result = lanes_binary(
            w, i == 0 ? (is_signed ? OP_SMAX : OP_UMAX) : (is_signed ? OP_SMIN : OP_UMIN), result,
            lanes_splat(w, limit));
    }
    return result;
}

// A clamp to half the lanes' width is one narrowing instruction, which can shift as well.
static Value *widen_narrowing_clamp(Widener *w, Node *node, unsigned bits, Type narrow) {
    Node *x = node;
    Bounds limits = {INT64_MIN, INT64_MAX};
    int64_t number;
    unsigned sides = 0;
    for (; sides < 2 && (node_is_with(x, NODE_MIN, &number) || node_is_with(x, NODE_MAX, &number));
         sides++) {
        limits = bounds_meet(limits, x->kind == NODE_MIN ? (Bounds){INT64_MIN, number}
                                                         : (Bounds){number, INT64_MAX});
        x = x->args[0];
    }
    if (sides == 0 || (sides == 1 && x->kind != NODE_SHR))
        return NULL;
    for (unsigned i = 0; i < 2; i++) {
        Bounds type = bounds_of_type(bits, i == 0), kept = bounds_meet(x->bounds, type);
        Bounds asked = bounds_meet(x->bounds, limits);
        if (kept.low != asked.low || kept.high != asked.high || asked.low > asked.high)
            continue;
        bool from_signed = i == 0 || x->bounds.low < 0;
        Op op = i == 0 ? OP_STRUNC_SAT : from_signed ? OP_SUTRUNC_SAT : OP_UTRUNC_SAT;
        return lanes_op(w, op, narrow, widen_saturated(w, x, from_signed), NULL, NULL);
    }
    return NULL;
}

Value *widen_narrowed(Widener *w, Node *node, unsigned bits) {
    node = node_unwrapped(node, bits);
    if (bits == w->width)
        return widen_low(w, node, bits);
    Type narrow = type_like(w->ints, type_int(bits));
    Value *clamped = bits * 2 == w->width ? widen_narrowing_clamp(w, node, bits, narrow) : NULL;
    Value *wide = clamped ? NULL : widen_low(w, node, bits);
    return wide ? build_convert(&w->body, OP_TRUNC, narrow, wide) : clamped;
}

Value *widen_bottom_half(Widener *w, Node *node) {
    unsigned half = w->width / 2;
    node = node_unwrapped(node, half);
    Value *clamped = widen_narrowing_clamp(w, node, half, type_like(w->ints, type_int(half)));
    return clamped ? lanes_op(w, OP_ZEXT, w->ints, clamped, NULL, NULL) : widen_low(w, node, half);
}
