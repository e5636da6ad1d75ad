// Lowers reductions, so that lanes that are off can't matter.
//
// An integer sum is taken apart until each piece is a sum or a dot product of what the lanes can
// hold, and an invariant factor is left for after the loop: the sum of (x + k) * y is that of x * y
// plus k times that of y. Other reductions keep a vector, which is folded after the loop.
#include "cc/vector/widen.h"

enum { MAX_PARTS = 4 };

// One accumulator of a sum, in one word or two.
typedef struct {
    Value *factor;
    unsigned carried[2];
} Part;

struct Accumulation {
    unsigned part_count;
    Part parts[MAX_PARTS];
    Value *constant; // what is added in every round, or NULL
    Value *start;    // if no part has begun from it
    Type type;
    unsigned bits;
    unsigned carried; // for the other kinds
    bool is_signed, starts_in_lanes;
};

static Value *current(const Widener *w, unsigned carried) {
    const Carried *item = &w->carried.items[carried];
    return item->next ? item->next : item->param;
}

static Value *multiply(Builder *b, Value *x, Value *y) {
    if (value_is_number(x) && value_is_number(y))
        return const_bits(b->func, x->type, x->bits * y->bits);
    return value_equals(x, 1) ? y : value_equals(y, 1) ? x : build_binary(b, OP_MUL, x, y);
}

static Part *part_for(Widener *w, Accumulation *sum, Value *factor) {
    for (unsigned i = 0; i < sum->part_count; i++)
        if (sum->parts[i].factor == factor)
            return &sum->parts[i];
    if (sum->part_count == MAX_PARTS)
        return NULL;
    Part *part = &sum->parts[sum->part_count++];
    Value *start = const_int(w->func, sum->type, 0);
    if (value_equals(factor, 1)) {
        start = sum->start;
        sum->start = NULL;
    }
    part->factor = factor;
    part->carried[0] = widen_carry(w, build_resize(&w->before, TYPE_I32, start, false));
    if (sum->type == TYPE_I64) {
        Value *high = build_with_int(&w->before, OP_LSHR, start, 32);
        part->carried[1] = widen_carry(w, build_resize(&w->before, TYPE_I32, high, false));
    }
    return part;
}

// Adds the lanes of `a`, or their products with those of `b`.
static bool accumulate(Widener *w, Accumulation *sum, Value *factor, Value *a, Value *b,
                       bool is_signed, Node *condition) {
    static const Op ops[2][2][2] = {
        {{OP_REDUCE_UADD, OP_REDUCE_SADD}, {OP_REDUCE_UDOT, OP_REDUCE_SDOT}},
        {{OP_PAIR_REDUCE_UADD, OP_PAIR_REDUCE_SADD}, {OP_PAIR_REDUCE_UDOT, OP_PAIR_REDUCE_SDOT}}};
    uint32_t words = sum->type == TYPE_I64 ? 2 : 1, count = 0;
    Value *mask = a ? widen_mask(w, condition) : NULL;
    Part *part = mask && (words == 1 || w->width > 8) ? part_for(w, sum, factor) : NULL;
    if (!part)
        return false;
    if (!b && words == 2 && w->width < 32)
        b = const_int(w->func, w->ints, 1);
    Value *args[5];
    for (; count < words; count++)
        args[count] = current(w, part->carried[count]);
    args[count++] = a;
    if (b)
        args[count++] = b;
    args[count++] = mask;
    Inst *inst = build_inst(&w->body, ops[words - 1][b != NULL][is_signed], args, count,
                            (Type[]){TYPE_I32, TYPE_I32}, words);
    for (uint32_t i = 0; i < words; i++)
        w->carried.items[part->carried[i]].next = &inst->results[i];
    return true;
}

static bool add_term(Widener *w, Accumulation *sum, Node *node, Value *factor, Node *condition);

static bool add_scaled(Widener *w, Accumulation *sum, Node *node, Value *factor, const Node *scale,
                       Node *condition) {
    Value *scalar = widen_scalar(w, scale, sum->type);
    return scalar && add_term(w, sum, node, multiply(&w->before, factor, scalar), condition);
}

static Value *negated(Widener *w, Value *factor) {
    return multiply(&w->before, factor, const_int(w->func, factor->type, -1));
}

static bool add_product(Widener *w, Accumulation *sum, Node *node, Value *factor, Node *condition) {
    Graph *graph = w->graph;
    Node *a = node->args[0], *b = node->args[1];
    bool is_signed = true;
    if (a == b && !widen_common_sign(w, a, a, &is_signed))
        a = b = node_abs(graph, a);
    bool fits = sum->bits <= w->width || widen_common_sign(w, a, b, &is_signed);
    bool is_scale = b->kind == NODE_NUMBER || b->kind == NODE_INVARIANT;
    if (fits && !(is_scale && (sum->part_count == 0 || a->kind == NODE_MUL))) {
        Value *left = widen_low(w, a, MIN(w->width, sum->bits));
        Value *right = widen_low(w, b, MIN(w->width, sum->bits));
        return right && accumulate(w, sum, factor, left, right, is_signed, condition);
    }
    if (is_scale)
        return add_scaled(w, sum, a, factor, b, condition);
    for (unsigned i = 0; i < 2; i++) {
        Node *split = node_unwrapped(node->args[i], sum->bits), *other = node->args[1 - i];
        if ((split->kind != NODE_ADD && split->kind != NODE_SUB) ||
            widen_common_sign(w, split, split, &is_signed))
            continue;
        return add_term(w, sum, node_binary(graph, NODE_MUL, split->args[0], other), factor,
                        condition) &&
               add_term(w, sum, node_binary(graph, NODE_MUL, split->args[1], other),
                        split->kind == NODE_SUB ? negated(w, factor) : factor, condition);
    }
    return widen_common_sign(w, node, node, &is_signed) &&
           accumulate(w, sum, factor, widen_low(w, node, w->width), NULL, is_signed, condition);
}

// The product's two halves are summed apart.
static bool add_shifted_product(Widener *w, Accumulation *sum, Node *product, int64_t count,
                                Value *factor, Node *condition) {
    Node *high = node_with(w->graph, NODE_SHR, product, w->width);
    Node *low = node_with(w->graph, NODE_SHR, node_wrap(w->graph, product, w->width, false), count);
    return add_term(w, sum, low, factor, condition) &&
           add_scaled(w, sum, high, factor, node_number(w->graph, (int64_t)1 << (w->width - count)),
                      condition);
}

static bool add_invariant(Widener *w, Accumulation *sum, const Node *node, Value *factor,
                          Node *condition) {
    Value *each = multiply(&w->before, factor, widen_scalar(w, node, sum->type));
    if (value_equals(each, 0))
        return true;
    if (condition)
        return accumulate(w, sum, each, const_int(w->func, w->ints, 1), NULL, false, condition);
    sum->constant = sum->constant ? build_binary(&w->before, OP_ADD, sum->constant, each) : each;
    return true;
}

static bool add_term(Widener *w, Accumulation *sum, Node *node, Value *factor, Node *condition) {
    if (!widen_spend(w))
        return false;
    node = node_unwrapped(node, sum->bits);
    bool is_signed = true;
    bool fits = sum->bits <= w->width || widen_common_sign(w, node, node, &is_signed);
    if (node->kind == NODE_NUMBER || node->kind == NODE_INVARIANT)
        return add_invariant(w, sum, node, factor, condition);
    if (node->kind == NODE_MUL)
        return add_product(w, sum, node, factor, condition);
    if (node->kind == NODE_ADD || (node->kind == NODE_SUB && !fits))
        return add_term(w, sum, node->args[0], factor, condition) &&
               add_term(w, sum, node->args[1], node->kind == NODE_SUB ? negated(w, factor) : factor,
                        condition);
    int64_t count;
    if (!fits && node_is_with(node, NODE_SHR, &count) && count < w->width &&
        node->args[0]->kind == NODE_MUL)
        return add_shifted_product(w, sum, node->args[0], count, factor, condition);
    for (unsigned i = 0; i < 2 && node->kind == NODE_SELECT; i++) {
        Node *test = i == 0 ? node->args[0] : node_not(w->graph, node->args[0]);
        if (node_equals(node->args[2 - i], 0))
            return add_term(w, sum, node->args[1 + i], factor,
                            node_both(w->graph, condition, test));
    }
    return fits && accumulate(w, sum, factor, widen_low(w, node, MIN(w->width, sum->bits)), NULL,
                              is_signed, condition);
}

static bool widen_sum(Widener *w, const Reduction *reduction, Accumulation *sum) {
    if (reduction->start->type == TYPE_PTR)
        return false;
    sum->bits = reduction->bits;
    sum->type = reduction->bits > 32 ? TYPE_I64 : TYPE_I32;
    sum->start = build_resize(&w->before, sum->type, reduction->start, false);
    for (uint32_t i = 0; i < reduction->terms.count; i++) {
        const Contribution *term = &reduction->terms.items[i];
        if (!add_term(w, sum, term->value, const_int(w->func, sum->type, term->is_negated ? -1 : 1),
                      term->condition))
            return false;
    }
    return true;
}

// Keeps the low bits that the reduction says, in the type of its result.
static Value *wrap_result(Builder *b, const Reduction *reduction, Value *value) {
    Type type = reduction->next->type;
    unsigned spare = type_bits(type) - reduction->bits;
    value = build_resize(b, type, value, reduction->is_signed);
    if (spare == 0)
        return value;
    return reduction->is_signed
               ? build_with_int(b, OP_ASHR, build_with_int(b, OP_SHL, value, spare), spare)
               : build_with_int(b, OP_AND, value, (int64_t)low_bits(reduction->bits));
}

static Value *finish_sum(Widener *w, const Reduction *reduction, const Accumulation *sum) {
    Builder *b = &w->after;
    Value *total = sum->start;
    for (unsigned i = 0; i <= sum->part_count; i++) {
        const Part *part = i < sum->part_count ? &sum->parts[i] : NULL;
        if (!part && !sum->constant)
            break;
        Value *value =
            build_resize(b, sum->type, part ? current(w, part->carried[0]) : w->count, false);
        if (part && sum->type == TYPE_I64) {
            Value *high = build_resize(b, TYPE_I64, current(w, part->carried[1]), false);
            value = build_binary(b, OP_OR, value, build_with_int(b, OP_SHL, high, 32));
        }
        value = multiply(b, value, part ? part->factor : sum->constant);
        total = total ? build_binary(b, OP_ADD, total, value) : value;
    }
    return wrap_result(b, reduction, total);
}

// The lanes that count take `updated`; the others keep what they had.
static bool update(Widener *w, unsigned carried, Value *updated, Value *mask) {
    Value *old = current(w, carried);
    w->carried.items[carried].next = lanes_op(w, OP_SELECT, old->type, mask, updated, old);
    return w->carried.items[carried].next != NULL;
}

static bool widen_floats(Widener *w, const Reduction *reduction, Accumulation *state) {
    Type type = reduction->start->type;
    if (type_bits(type) != w->width)
        return false;
    uint64_t zero = reduction->flags & FLAG_NO_SIGNED_ZEROS ? 0 : (uint64_t)1 << (w->width - 1);
    bool is_sum = reduction->kind == REDUCTION_FLOAT_SUM, is_max = reduction->kind == REDUCTION_MAX;
    state->carried =
        widen_carry(w, lanes_splat(w, is_sum ? const_bits(w->func, type, zero) : reduction->start));
    for (uint32_t i = 0; i < reduction->terms.count; i++) {
        const Contribution *term = &reduction->terms.items[i];
        Value *old = current(w, state->carried), *mask = widen_mask(w, term->condition);
        Value *value =
            is_sum ? widen_float_sum(w, old, term->value, term->is_negated, reduction->flags)
                   : widen_value(w, term->value);
        if (!is_sum && (reduction->drops_nans || (reduction->flags & FLAG_FINITE)))
            value = lanes_binary(w, is_max ? OP_FMAX : OP_FMIN, old, value);
        else if (!is_sum)
            mask = lanes_binary(w, OP_AND, mask,
                                lanes_compare(w, is_max ? COND_FOGT : COND_FOLT, value, old));
        if (!update(w, state->carried, value, mask))
            return false;
    }
    return true;
}

static Value *lane_of(Widener *w, Value *vector, unsigned lane) {
    Value *number = const_int(w->func, TYPE_I32, lane);
    return inst_result(BUILD(&w->after, OP_EXTRACT, type_element(vector->type), vector, number));
}

static Value *finish_floats(Widener *w, const Reduction *reduction, const Accumulation *state) {
    Builder *b = &w->after;
    bool is_sum = reduction->kind == REDUCTION_FLOAT_SUM, is_max = reduction->kind == REDUCTION_MAX;
    Value *lanes[MAX_LANES] = {NULL};
    for (unsigned i = 0; i < w->lanes; i++)
        lanes[i] = lane_of(w, current(w, state->carried), i);
    for (unsigned count = w->lanes / 2; count > 0; count /= 2) {
        for (unsigned i = 0; i < count; i++) {
            Value *x = lanes[2 * i], *y = lanes[2 * i + 1];
            // The lanes hold a NaN only if they all still hold the one that they began with.
            lanes[i] = build_binary(b, is_sum ? OP_FADD : is_max ? OP_FMAX : OP_FMIN, x, y);
        }
    }
    return is_sum ? build_flagged(b, OP_FADD, reduction->flags, lanes[0], reduction->start)
                  : lanes[0];
}

static Op extreme_op(bool is_max, bool is_signed, bool reduces) {
    static const Op ops[2][2][2] = {
        {{OP_UMIN, OP_SMIN}, {OP_UMAX, OP_SMAX}},
        {{OP_REDUCE_UMIN, OP_REDUCE_SMIN}, {OP_REDUCE_UMAX, OP_REDUCE_SMAX}}};
    return ops[reduces][is_max][is_signed];
}

static bool terms_fit(const Widener *w, const Reduction *reduction, bool is_signed) {
    for (uint32_t i = 0; i < reduction->terms.count; i++)
        if (!node_fits(reduction->terms.items[i].value, w->width, is_signed))
            return false;
    return true;
}

static int64_t neutral(const Widener *w, const Reduction *reduction, bool is_signed) {
    Bounds bounds = bounds_of_type(w->width, is_signed);
    return reduction->kind == REDUCTION_MAX ? bounds.low : bounds.high;
}

static bool widen_extreme(Widener *w, const Reduction *reduction, Accumulation *state) {
    bool is_max = reduction->kind == REDUCTION_MAX, has_plain_term = false;
    if (reduction->start->type == TYPE_PTR)
        return false;
    Range start = range_at(reduction->start, w->kernel->loop->preheader);
    Bounds first = reduction->is_signed ? (Bounds){start.smin, start.smax}
                                        : (Bounds){(int64_t)start.umin, (int64_t)start.umax};
    state->is_signed = terms_fit(w, reduction, reduction->is_signed) == reduction->is_signed;
    state->starts_in_lanes = bounds_within(first, bounds_of_type(w->width, state->is_signed));
    for (uint32_t i = 0; i < reduction->terms.count; i++)
        has_plain_term = has_plain_term || !reduction->terms.items[i].condition;
    if (!terms_fit(w, reduction, state->is_signed) ||
        (!state->starts_in_lanes && (!has_plain_term || w->width == 32)))
        return false;
    state->start = build_resize(&w->before, TYPE_I32, reduction->start, reduction->is_signed);
    Value *lane = state->starts_in_lanes && !value_is_number(reduction->start)
                      ? build_resize(&w->before, type_element(w->ints), state->start, false)
                      : const_int(w->func, type_element(w->ints),
                                  state->starts_in_lanes ? first.low
                                                         : neutral(w, reduction, state->is_signed));
    // Across four lanes, a reduction takes no longer than a plain minimum.
    state->carried = widen_carry(w, w->width == 32 ? state->start : lanes_splat(w, lane));
    for (uint32_t i = 0; i < reduction->terms.count; i++) {
        const Contribution *term = &reduction->terms.items[i];
        Value *old = current(w, state->carried), *value = widen_low(w, term->value, w->width);
        Value *mask = value ? widen_mask(w, term->condition) : NULL;
        Op op = extreme_op(is_max, state->is_signed, w->width == 32);
        if (mask && w->width == 32)
            w->carried.items[state->carried].next =
                inst_result(BUILD(&w->body, op, TYPE_I32, old, value, mask));
        else if (!mask || !update(w, state->carried, lanes_binary(w, op, old, value), mask))
            return false;
    }
    return true;
}

static Value *all_lanes(const Widener *w) {
    return const_bits(w->func, type_like(w->ints, TYPE_I1), 1);
}

static Value *finish_extreme(Widener *w, const Reduction *reduction, const Accumulation *state) {
    Builder *b = &w->after;
    bool is_max = reduction->kind == REDUCTION_MAX;
    Value *result = current(w, state->carried);
    if (w->width < 32) {
        // A negative term can't raise a maximum that has no sign, and must not look as if it did.
        bool has_floor = is_max && !reduction->is_signed;
        Value *from =
            const_int(w->func, TYPE_I32, has_floor ? 0 : neutral(w, reduction, state->is_signed));
        result = inst_result(BUILD(b, extreme_op(is_max, state->is_signed, true), TYPE_I32, from,
                                   result, all_lanes(w)));
    }
    if (!state->starts_in_lanes)
        result =
            build_binary(b, extreme_op(is_max, reduction->is_signed, false), result, state->start);
    return build_resize(b, reduction->start->type, result, false);
}

static Op logic_op(const Reduction *reduction) {
    return reduction->kind == REDUCTION_AND  ? OP_AND
           : reduction->kind == REDUCTION_OR ? OP_OR
                                             : OP_XOR;
}

static bool widen_logic(Widener *w, const Reduction *reduction, Accumulation *state) {
    state->is_signed = !terms_fit(w, reduction, false);
    bool is_exact = reduction->bits <= w->width || terms_fit(w, reduction, state->is_signed);
    for (uint32_t i = 0; i < reduction->terms.count && reduction->kind == REDUCTION_AND; i++)
        if (reduction->terms.items[i].condition && reduction->bits > w->width)
            return false;
    state->carried =
        widen_carry(w, const_int(w->func, w->ints, reduction->kind == REDUCTION_AND ? -1 : 0));
    for (uint32_t i = 0; is_exact && i < reduction->terms.count; i++) {
        const Contribution *term = &reduction->terms.items[i];
        Value *value = widen_low(w, term->value, MIN(w->width, reduction->bits));
        value = lanes_binary(w, logic_op(reduction), current(w, state->carried), value);
        if (!update(w, state->carried, value, widen_mask(w, term->condition)))
            return false;
    }
    return is_exact && reduction->start->type != TYPE_PTR;
}

static Value *finish_logic(Widener *w, const Reduction *reduction, const Accumulation *state) {
    Builder *b = &w->after;
    Op op = logic_op(reduction);
    Value *words = current(w, state->carried);
    if (w->width < 32)
        words = build_convert(b, OP_REINTERPRET, type_vector(TYPE_I32, 4), words);
    Value *result = lane_of(w, words, 0);
    for (unsigned i = 1; i < 4; i++)
        result = build_binary(b, op, result, lane_of(w, words, i));
    for (unsigned shift = 16; shift >= w->width; shift /= 2)
        result = build_binary(b, op, result, build_with_int(b, OP_LSHR, result, shift));
    result = build_resize(b, type_element(w->ints), result, false);
    result = build_resize(b, reduction->start->type, result, state->is_signed);
    return wrap_result(b, reduction, build_binary(b, op, result, reduction->start));
}

// A note comes down to counting the rounds that make one, or to finding the last of them.
static Reduction note_as_reduction(Widener *w, const Reduction *note) {
    Value *zero = const_int(w->func, TYPE_I32, 0);
    bool counts = note->terms.items[0].value->is_invariant;
    Reduction reduction = {counts ? REDUCTION_SUM : REDUCTION_MAX, zero, zero, .bits = 32};
    Node *value = node_number(w->graph, 1);
    if (!counts) {
        const Poly *one = poly_constant(&w->kernel->scev->table, 32, 1);
        Node model = {.kind = NODE_INDUCTION,
                      .recurrence = {one, one},
                      .range = range_unsigned(1, w->kernel->max_count, 32)};
        value = node_wrap(w->graph, node_of_bits(w->graph, model, TYPE_I32), 32, false);
    }
    vec_push(w->arena, &reduction.terms,
             (Contribution){value, note->terms.items[0].condition, false});
    return reduction;
}

static Value *finish_note(Widener *w, const Reduction *note, const Accumulation *state) {
    Reduction reduction = note_as_reduction(w, note);
    Value *found = widen_result(w, &reduction, state), *zero = reduction.start;
    Value *round = build_with_int(&w->after, OP_ADD, found, -1);
    Value *value = widen_in_round(w, note->terms.items[0].value, note->start->type, round);
    return build_select(&w->after, build_compare(&w->after, COND_NE, found, zero), value,
                        note->start);
}

static bool widen_final(Widener *w, const Reduction *reduction, Accumulation *state) {
    Node *node = reduction->terms.items[0].value;
    bool is_float = node->type != TYPE_VOID;
    if (is_float
            ? node->bits != w->width
            : reduction->bits > w->width && !widen_common_sign(w, node, node, &state->is_signed))
        return false;
    Value *value = is_float ? lanes_op(w, OP_BITCAST, w->ints, widen_value(w, node), NULL, NULL)
                            : widen_low(w, node, MIN(w->width, reduction->bits));
    state->carried = widen_carry(w, const_int(w->func, w->ints, 0));
    return update(w, state->carried, value, w->active);
}

static Value *finish_final(Widener *w, const Reduction *reduction, const Accumulation *state) {
    Builder *b = &w->after;
    Type lane = type_element(w->ints), type = reduction->next->type;
    Value *last = build_with_int(b, OP_AND, build_with_int(b, OP_ADD, w->count, -1), w->lanes - 1);
    Value *numbers = inst_result(
        BUILD(b, OP_IOTA, w->ints, const_int(w->func, lane, 0), const_int(w->func, lane, 1)));
    Value *wanted = build_convert(b, OP_SPLAT, w->ints, build_resize(b, lane, last, false));
    Value *mask = build_compare(b, COND_EQ, numbers, wanted);
    Value *result =
        inst_result(BUILD(b, state->is_signed ? OP_REDUCE_SADD : OP_REDUCE_UADD, TYPE_I32,
                          const_int(w->func, TYPE_I32, 0), current(w, state->carried), mask));
    result = build_resize(b, type_int(type_bits(type)), result, state->is_signed);
    return type_is_int(type)
               ? result
               : build_convert(b, type == TYPE_PTR ? OP_INTTOPTR : OP_BITCAST, type, result);
}

// `first` and the sums after it take turns in the lanes.
static bool widen_shared_sums(Widener *w, const Reduction *first) {
    Type type = type_is_float(first->start->type) ? first->start->type : TYPE_I32;
    Value *lanes[MAX_LANES] = {NULL};
    if (type_bits(type) != w->width || w->lanes % first->period != 0 ||
        first->start->type == TYPE_PTR)
        return false;
    bool all_same = true;
    for (unsigned i = 0; i < w->lanes; i++) {
        lanes[i] =
            i < first->period
                ? build_resize(&w->before, type, first[i].start, false)
                : const_bits(w->func, type, type == TYPE_I32 ? 0 : (uint64_t)1 << (w->width - 1));
        all_same = all_same && lanes[i] == lanes[0];
    }
    w->shared_sums = widen_carry(
        w, all_same ? lanes_splat(w, lanes[0])
                    : inst_result(build_op(&w->before, OP_VECTOR, type_vector(type, w->lanes),
                                           lanes, w->lanes)));
    const Contribution *term = first->terms.items;
    Value *old = current(w, w->shared_sums);
    Value *sum =
        type == TYPE_I32
            ? lanes_binary(w, term->is_negated ? OP_SUB : OP_ADD, old, widen_value(w, term->value))
            : widen_float_sum(w, old, term->value, term->is_negated, first->flags);
    return update(w, w->shared_sums, sum, w->active);
}

static Value *finish_shared_sum(Widener *w, const Reduction *reduction) {
    Value *lanes = current(w, w->shared_sums), *total = lane_of(w, lanes, reduction->member);
    bool is_float = type_is_float(total->type);
    for (unsigned i = reduction->member + reduction->period; i < w->lanes; i += reduction->period)
        total = build_binary(&w->after, is_float ? OP_FADD : OP_ADD, total, lane_of(w, lanes, i));
    return is_float ? total : wrap_result(&w->after, reduction, total);
}

Accumulation *widen_reduction(Widener *w, const Reduction *reduction) {
    if (reduction->kind == REDUCTION_FLOAT_SUM && reduction->is_ordered &&
        reduction->period != w->lanes) {
        Remark *remark = w->kernel->remark;
        remark_advise(remark, "-fassociative-math");
        widen_fail(w,
                   arena_printf(w->arena, "the float sum %s must be added in order",
                                remark_name(remark, value_inst(reduction->next), "that it keeps")));
        return NULL;
    }
    if (reduction->period > 0)
        return reduction->member > 0 || widen_shared_sums(w, reduction)
                   ? NEW(w->arena, Accumulation)
                   : NULL;
    if (reduction->kind == REDUCTION_LAST) {
        Reduction plain = note_as_reduction(w, reduction);
        return widen_reduction(w, &plain);
    }
    Accumulation *state = NEW(w->arena, Accumulation);
    bool is_done = reduction->kind == REDUCTION_WHERE      ? true
                   : reduction->kind == REDUCTION_FINAL    ? widen_final(w, reduction, state)
                   : type_is_float(reduction->start->type) ? widen_floats(w, reduction, state)
                   : reduction->kind == REDUCTION_SUM      ? widen_sum(w, reduction, state)
                   : reduction->kind <= REDUCTION_MAX      ? widen_extreme(w, reduction, state)
                                                           : widen_logic(w, reduction, state);
    return is_done ? state : NULL;
}

Value *widen_result(Widener *w, const Reduction *reduction, const Accumulation *state) {
    return reduction->period > 0                   ? finish_shared_sum(w, reduction)
           : reduction->kind == REDUCTION_LAST     ? finish_note(w, reduction, state)
           : reduction->kind == REDUCTION_FINAL    ? finish_final(w, reduction, state)
           : type_is_float(reduction->start->type) ? finish_floats(w, reduction, state)
           : reduction->kind == REDUCTION_SUM      ? finish_sum(w, reduction, state)
           : reduction->kind <= REDUCTION_MAX      ? finish_extreme(w, reduction, state)
                                                   : finish_logic(w, reduction, state);
}
