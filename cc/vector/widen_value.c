// Lowers nodes to lanes. Shifts, products and saturation, which have many forms, are in
// widen_fixed.c, and arithmetic on floats is in widen_float.c.
#include "cc/vector/widen.h"

typedef struct {
    Value *value;
    unsigned bits;
} Lowered;

bool widen_common_sign(const Widener *w, const Node *a, const Node *b, bool *is_signed) {
    *is_signed = node_fits(a, w->width, true) && node_fits(b, w->width, true);
    return *is_signed || (node_fits(a, w->width, false) && node_fits(b, w->width, false));
}

Value *widen_exact(Widener *w, Node *node, bool is_signed) {
    return node_fits(node, w->width, is_signed) ? widen_low(w, node, w->width) : NULL;
}

static Value *widen_induction(Widener *w, const Node *node) {
    Recurrence recurrence = node->recurrence;
    uint64_t key = (uint64_t)recurrence.start->id << 32 | recurrence.step->id;
    Value *known = map_pointer(&w->loads, key);
    if (known)
        return known;
    PolyTable *table = &w->kernel->scev->table;
    unsigned bits = MIN(w->width, node->bits);
    const Poly *polys[] = {recurrence.start, recurrence.step,
                           poly_scale(table, recurrence.step, w->lanes)};
    if (w->is_descending) {
        polys[0] = poly_add(table, polys[0], poly_scale(table, polys[1], w->lanes - 1));
        polys[1] = poly_scale(table, polys[1], -1);
    }
    if (!polys[0])
        return NULL;
    Value *scalars[3];
    for (unsigned i = 0; i < 3; i++) {
        Value *scalar = widen_expand(w, polys[i], type_int(node->bits));
        scalars[i] = value_is_number(scalar)
                         ? const_bits(w->func, type_element(w->ints), scalar->bits & low_bits(bits))
                         : build_resize(&w->before, type_element(w->ints), scalar, false);
    }
    if (poly_equals(recurrence.step, 0))
        return lanes_splat(w, scalars[0]);
    if (w->handover) {
        Value *done = build_with_int(&w->before, OP_MUL, w->handover->done, w->kernel->packing);
        done = build_resize(&w->before, scalars[1]->type, done, false);
        scalars[0] = build_binary(&w->before, OP_ADD, scalars[0],
                                  build_binary(&w->before, OP_MUL, done, scalars[1]));
    }
    unsigned index =
        widen_carry(w, inst_result(BUILD(&w->before, OP_IOTA, w->ints, scalars[0], scalars[1])));
    Value *param = w->carried.items[index].param;
    // For now this is only the step: the addition is made after the last use.
    w->carried.items[index].next = lanes_splat(w, scalars[2]);
    map_slot(w->arena, &w->loads, key)->pointer = param;
    return param;
}

static Value *widen_previous(Widener *w, const Node *node) {
    // Readings with either sign share the lanes, but a narrower one leaves their upper bits free.
    uint64_t key = (uint64_t)1 << 63 | (uint64_t)MIN(w->width, node->bits) << 56 |
                   (uint64_t)node->args[0]->id << 28 | node->args[1]->id;
    Value *known = map_pointer(&w->loads, key);
    bool is_float = node->type != TYPE_VOID;
    if (known)
        return known;
    if (w->plan->is_whole)
        return NULL;
    if (is_float && node->bits != w->width)
        return widen_fail(w, "it carries a narrow float from round to round");
    Value *now = is_float
                     ? lanes_op(w, OP_BITCAST, w->ints, widen_value(w, node->args[0]), NULL, NULL)
                     : widen_low(w, node->args[0], MIN(w->width, node->bits));
    Value *first = widen_scalar(w, node->args[1], is_float ? node->type : TYPE_I32);
    if (!now || !first)
        return NULL;
    if (is_float)
        first = build_resize(&w->before, TYPE_I32,
                             build_convert(&w->before, OP_BITCAST, type_element(w->ints), first),
                             false);
    unsigned index = widen_carry(w, first);
    Value *args[] = {now, w->carried.items[index].param};
    Inst *shift = build_inst(&w->body, OP_SHIFT_IN, args, 2, (Type[]){w->ints, TYPE_I32}, 2);
    w->carried.items[index].next = &shift->results[1];
    known = is_float ? lanes_op(w, OP_BITCAST, type_vector(node->type, w->lanes),
                                &shift->results[0], NULL, NULL)
                     : &shift->results[0];
    map_slot(w->arena, &w->loads, key)->pointer = known;
    return known;
}

static Value *widen_pattern(Widener *w, const Node *node) {
    Value *scalars[MAX_LANES] = {NULL};
    unsigned period = (unsigned)node->number;
    if (w->lanes % period != 0)
        return widen_fail(w, "its statements don't divide a vector evenly");
    for (unsigned i = 0; i < w->lanes; i++)
        if (!(scalars[i] = i < period ? splat_scalar(w, widen_value(w, node->members[i]))
                                      : scalars[i - period]))
            return NULL;
    Type type = type_vector(scalars[0]->type, w->lanes);
    if (type_bits(type) != w->width)
        return NULL;
    if (period * w->width != 32 || type != w->ints)
        return inst_result(build_op(&w->before, OP_VECTOR, type, scalars, w->lanes));
    Value *word = build_resize(&w->before, TYPE_I32, scalars[0], false);
    for (unsigned i = 1; i < period; i++) {
        Value *part = build_resize(&w->before, TYPE_I32, scalars[i], false);
        word = build_binary(&w->before, OP_OR, word,
                            build_with_int(&w->before, OP_SHL, part, i * w->width));
    }
    Value *words =
        build_convert(&w->before, OP_SPLAT, type_vector(TYPE_I32, w->lanes / period), word);
    return build_convert(&w->before, OP_REINTERPRET, type, words);
}

static Value *widen_plain(Widener *w, Op op, Node *node, unsigned bits) {
    Value *a = widen_low(w, node->args[0], bits);
    return lanes_binary(w, op, a, a ? widen_low(w, node->args[1], bits) : NULL);
}

// `low | high << shift`, where `low` has nothing from that bit on, is one insertion.
static Value *widen_insertion(Widener *w, Node *low, Node *high, unsigned bits) {
    unsigned shift, inner;
    if (high->kind == NODE_WRAP && high->bits >= bits)
        high = high->args[0];
    if (!node_is_scaled(high, &shift) || shift >= bits || !node_fits(low, shift, false) ||
        low->is_invariant)
        return NULL;
    Node *field = high->args[0];
    if (node_is_scaled(field, &inner))
        return NULL;
    bool joins_halves = bits == w->width && 2 * shift == bits && shift >= 8;
    Value *kept = joins_halves ? widen_bottom_half(w, low) : widen_low(w, low, shift);
    Value *inserted = !kept          ? NULL
                      : joins_halves ? widen_bottom_half(w, field)
                                     : widen_low(w, field, bits - shift);
    return lanes_op(w, OP_SHL_INSERT, w->ints, kept, inserted, const_int(w->func, w->ints, shift));
}

enum { MAX_FIELDS = 8 };

static void list_fields(Node *node, Node **fields, unsigned *count) {
    if (node->kind == NODE_OR && *count + 2 <= MAX_FIELDS / 2) {
        list_fields(node->args[0], fields, count);
        list_fields(node->args[1], fields, count);
    } else if (*count < MAX_FIELDS) {
        fields[(*count)++] = node;
    } else {
        *count = MAX_FIELDS + 1;
    }
}

// Puts the terms of an `or` together from the smallest up, so that each can be inserted.
static Node *sort_fields(Widener *w, Node *node) {
    Node *fields[MAX_FIELDS];
    unsigned count = 0;
    list_fields(node, fields, &count);
    if (count > MAX_FIELDS)
        return node;
    for (unsigned i = 1; i < count; i++) {
        for (unsigned j = i;
             j > 0 && !node_is_number(fields[j]) &&
             (node_is_number(fields[j - 1]) || fields[j]->bounds.high < fields[j - 1]->bounds.high);
             j--) {
            Node *swap = fields[j];
            fields[j] = fields[j - 1];
            fields[j - 1] = swap;
        }
    }
    node = fields[0];
    for (unsigned i = 1; i < count; i++)
        node = node_binary(w->graph, NODE_OR, node, fields[i]);
    return node;
}

// Two halves of one number that change places.
static Value *widen_swap(Widener *w, Node *node, unsigned bits) {
    unsigned shift;
    int64_t count;
    for (unsigned i = 0; i < 2 && w->width >= 16; i++) {
        Node *down = node_unwrapped(node->args[i], bits),
             *up = node_unwrapped(node->args[1 - i], bits);
        if (node_is_with(down, NODE_SHR, &count) && count * 2 == w->width &&
            node_is_scaled(up, &shift) && shift == count &&
            node_fits(down->args[0], w->width, false) &&
            node_wrap(w->graph, up->args[0], shift, false) ==
                node_wrap(w->graph, down->args[0], shift, false)) {
            Value *whole = widen_low(w, down->args[0], w->width);
            return w->width == 16 ? lanes_op(w, OP_BSWAP, w->ints, whole, NULL, NULL)
                                  : lanes_with(w, OP_ROTR, whole, count);
        }
    }
    return NULL;
}

// The node times 2^shift, if that costs nothing because its terms have invariant factors.
static Node *scaled_freely(Widener *w, Node *node, unsigned shift) {
    Graph *graph = w->graph;
    if (!widen_spend(w))
        return NULL;
    if (node->kind != NODE_ADD)
        return node->is_invariant || (node->kind == NODE_MUL && node->args[1]->is_invariant)
                   ? node_with(graph, NODE_SHL, node, shift)
                   : NULL;
    Node *a = scaled_freely(w, node->args[0], shift), *b = scaled_freely(w, node->args[1], shift);
    return a && b ? node_intern(
                        graph, (Node){.kind = NODE_ADD,
                                      .bounds = bounds_of_operation(NODE_ADD, a->bounds, b->bounds),
                                      .args = {a, b}})
                  : NULL;
}

// Lanes with the node's low `bits` bits at their top and anything below, if no shift is needed for
// it.
static Value *widen_at_top(Widener *w, Node *node, unsigned bits) {
    int64_t count;
    unsigned shift;
    node = node_unwrapped(node, bits);
    if (node_is_with(node, NODE_SHR, &count) && bits + count <= w->width) {
        unsigned spare = w->width - bits - (unsigned)count;
        Node *scaled = spare > 0 ? scaled_freely(w, node->args[0], spare) : node->args[0];
        return scaled ? widen_low(w, scaled, w->width) : NULL;
    }
    if (node->kind != NODE_OR || !node_is_scaled(node->args[1], &shift) || shift >= bits ||
        !node_fits(node->args[0], shift, false))
        return NULL;
    Value *high = widen_at_top(w, node->args[1]->args[0], bits - shift);
    Value *low = high ? widen_at_top(w, node->args[0], shift) : NULL;
    return lanes_op(w, OP_SHR_INSERT, w->ints, high, low,
                    const_int(w->func, w->ints, bits - shift));
}

static Value *widen_or(Widener *w, Node *node, unsigned bits) {
    Value *result = widen_swap(w, node, bits);
    Node *sorted = sort_fields(w, node);
    if (!result && bits == w->width)
        result = widen_at_top(w, sorted, bits);
    if (result || sorted->kind != NODE_OR)
        return result ? result : widen_low(w, sorted, bits);
    result = widen_insertion(w, sorted->args[0], sorted->args[1], bits);
    return result ? result : widen_plain(w, OP_OR, sorted, bits);
}

// In a chain, loads and operations can alternate; in a tree they can't.
static Node *as_chain(Graph *graph, Node *node) {
    Node *right = node->args[1];
    if (right->kind != node->kind || right->args[0]->kind != NODE_LOAD ||
        right->args[1]->kind != NODE_LOAD)
        return node;
    return node_binary(graph, node->kind,
                       node_binary(graph, node->kind, node->args[0], right->args[0]),
                       right->args[1]);
}

static Value *widen_extreme(Widener *w, Node *node, unsigned bits) {
    Node *chain = as_chain(w->graph, node);
    if (chain != node)
        return widen_low(w, chain, bits);
    bool is_signed;
    Value *clamped = widen_wide_clamp(w, node);
    if (clamped || !widen_common_sign(w, node, node, &is_signed))
        return clamped ? clamped : widen_fail(w, TOO_WIDE);
    bool operand_sign;
    // An absolute value fits without a sign, but with one it has a saturating form.
    bool caps_abs =
        is_signed && node->args[0]->kind == NODE_ABS && node->args[0]->args[0]->kind != NODE_SUB;
    if (!caps_abs && widen_common_sign(w, node->args[0], node->args[1], &operand_sign))
        return widen_saturated_extreme(w, node, operand_sign);
    Value *result = widen_saturated_extreme(w, node, is_signed);
    return result || !is_signed || !node_fits(node, w->width, false)
               ? result
               : widen_saturated_extreme(w, node, false);
}

static Value *widen_abs(Widener *w, Node *inner) {
    bool is_signed;
    if (inner->kind == NODE_SUB && widen_common_sign(w, inner->args[0], inner->args[1], &is_signed))
        return widen_plain(w, is_signed ? OP_SABD : OP_UABD, inner, w->width);
    int64_t number;
    if (!node_fits(inner, w->width, true) && node_is_with(inner, NODE_ADD, &number) &&
        number != INT64_MIN) {
        Node difference = {.args = {inner->args[0], node_number(w->graph, -number)}};
        if (widen_common_sign(w, difference.args[0], difference.args[1], &is_signed))
            return widen_plain(w, is_signed ? OP_SABD : OP_UABD, &difference, w->width);
    }
    return lanes_op(w, OP_ABS, w->ints, widen_exact(w, inner, true), NULL, NULL);
}

static Value *widen_select(Widener *w, Node *node, unsigned bits) {
    Node *test = node->args[0];
    bool is_integer = node->type == TYPE_VOID;
    Value *a = is_integer ? widen_low(w, node->args[1], bits) : widen_value(w, node->args[1]);
    Value *b = is_integer ? widen_low(w, node->args[2], bits) : widen_value(w, node->args[2]);
    if (!a || !b)
        return NULL;
    // Without NaNs or signed zeros, C's conditional is the float unit's minimum or maximum.
    const unsigned relaxed = FLAG_FINITE | FLAG_NO_SIGNED_ZEROS;
    if (!is_integer && test->kind == NODE_COMPARE && (test->flags & relaxed) == relaxed &&
        !(test->cond & WHEN_LESS) != !(test->cond & WHEN_GREATER))
        for (unsigned i = 0; i < 2; i++)
            if (test->args[i] == node->args[1] && test->args[1 - i] == node->args[2])
                return lanes_binary(w, !(test->cond & WHEN_LESS) == (i == 1) ? OP_FMIN : OP_FMAX, a,
                                    b);
    return lanes_op(w, OP_SELECT, a->type, widen_value(w, test), a, b);
}

// The bits that the node may have set.
static uint64_t possible_bits(const Node *node) {
    unsigned shift = 0;
    if (node->bounds.low < 0)
        return UINT64_MAX;
    node_is_scaled(node, &shift);
    return low_bits(bit_length((uint64_t)node->bounds.high)) & ~low_bits(shift);
}

// A sum of fields that don't overlap is their union. Gives that, and adds their bits to `used`.
static Node *as_union(Graph *graph, Node *node, uint64_t *used, unsigned *count) {
    if (node->kind == NODE_ADD && *count < MAX_FIELDS) {
        ++*count;
        Node *a = as_union(graph, node->args[0], used, count);
        Node *b = a ? as_union(graph, node->args[1], used, count) : NULL;
        return b ? node_binary(graph, NODE_OR, a, b) : NULL;
    }
    uint64_t own = possible_bits(node), clash = own & *used;
    *used |= own;
    return clash ? NULL : node;
}

// A sum of products is a chain of multiply-accumulates, if each product is added to the rest.
static Value *widen_sum(Widener *w, Node *node, unsigned bits) {
    uint64_t used = 0;
    unsigned sums = 0;
    Node *fields = as_union(w->graph, node, &used, &sums);
    if (fields && sums > 1)
        return widen_low(w, fields, bits);
    Value *result = widen_insertion(w, node->args[0], node->args[1], bits);
    if (result || (result = widen_insertion(w, node->args[1], node->args[0], bits)))
        return result;
    Value *terms[2];
    for (unsigned i = 0; i < 2; i++) {
        Node *term = node_unwrapped(node->args[i], bits);
        unsigned shift;
        // A multiply-accumulate is one instruction, and in a pipe that is less busy.
        if (node_is_scaled(term, &shift) && shift < bits && !term->is_invariant &&
            term->args[0]->kind != NODE_MUL && !node->args[1 - i]->is_invariant &&
            (i == 1 || node_unwrapped(node->args[1], bits)->kind != NODE_MUL))
            terms[i] = lanes_with(w, OP_MUL, widen_low(w, term->args[0], bits - shift),
                                  (int64_t)1 << shift);
        else
            terms[i] = widen_low(w, term, bits);
    }
    return lanes_binary(w, OP_ADD, terms[0], terms[1]);
}

static Value *widen_difference(Widener *w, Node *node, unsigned bits) {
    Node *a = node->args[0], *b = node->args[1];
    if (node_is_number(a) && (~(uint64_t)a->number & low_bits(bits)) == 0)
        return lanes_with(w, OP_XOR, widen_low(w, b, bits), -1);
    int64_t factor;
    if (node_is_with(b, NODE_MUL, &factor) && factor != INT64_MIN && !a->is_invariant)
        return widen_low(
            w,
            node_binary(w->graph, NODE_ADD, a, node_with(w->graph, NODE_MUL, b->args[0], -factor)),
            bits);
    return widen_plain(w, OP_SUB, node, bits);
}

static Value *widen_and(Widener *w, Node *node, unsigned bits) {
    int64_t mask;
    if (!node_is_with(node, NODE_AND, &mask) || mask < 0)
        return widen_plain(w, OP_AND, node, bits);
    Value *kept = widen_low(w, node->args[0], MAX(MIN(bits, bit_length((uint64_t)mask)), 1));
    return lanes_with(w, OP_AND, kept, mask);
}

// Lanes that hold the low bits of a node that reads a pattern of them.
static Value *widen_bits(Widener *w, Node *node) {
    switch (node->kind) {
    case NODE_INDUCTION: return widen_induction(w, node);
    case NODE_PREVIOUS: return widen_previous(w, node);
    case NODE_OPERATION: return widen_operation(w, node);
    default: return widen_inner_value(w, node);
    }
}

static Value *lower_integer(Widener *w, Node *node, unsigned bits) {
    switch (node->kind) {
    case NODE_NUMBER:
    case NODE_INVARIANT: return lanes_splat(w, widen_scalar(w, node, type_element(w->ints)));
    case NODE_LOAD: return widen_load(w, node, bits);
    case NODE_WRAP:
        if (node->bits >= bits)
            return widen_low(w, node->args[0], bits);
        return lanes_extension(w, widen_low(w, node->args[0], node->bits), node->bits,
                               node->is_signed);
    case NODE_PATTERN: return widen_pattern(w, node);
    case NODE_ADD: return widen_sum(w, node, bits);
    case NODE_SUB: return widen_difference(w, node, bits);
    case NODE_MUL: return widen_product(w, node, bits);
    case NODE_SHL: return widen_shift_left(w, node, bits);
    case NODE_SHR: return widen_shift_right(w, node, bits);
    case NODE_DIV: return widen_division(w, node);
    case NODE_AND: return widen_and(w, node, bits);
    case NODE_OR: return widen_or(w, node, bits);
    case NODE_XOR: return widen_plain(w, OP_XOR, node, bits);
    case NODE_MIN:
    case NODE_MAX: return widen_extreme(w, node, bits);
    case NODE_ABS: return widen_abs(w, node->args[0]);
    case NODE_SELECT: return widen_select(w, node, bits);
    default:
        return lanes_extension(w, widen_bits(w, node), bits > node->bits ? node->bits : w->width,
                               node->is_signed);
    }
}

Value *widen_low(Widener *w, Node *node, unsigned bits) {
    const Lowered *known = map_pointer(&w->lowered, node->id);
    if (known && (known->value ? known->bits >= bits : known->bits <= bits))
        return known->value;
    Lowered lowered = {lower_integer(w, node, bits), bits};
    map_slot(w->arena, &w->lowered, node->id)->pointer =
        arena_copy(w->arena, &lowered, sizeof lowered);
    return lowered.value;
}

// Whether the lanes' bits, read without a sign, compare as the numbers do. They do in a range test,
// where what is negative wraps to beyond the limit at any width.
static bool can_compare_low_bits(const Widener *w, const Node *test) {
    Node *a = test->args[0], *b = test->args[1];
    int64_t most = (int64_t)low_bits(w->width);
    if (cond_is_equality(test->cond) &&
        bounds_within(bounds_of_operation(NODE_SUB, a->bounds, b->bounds), (Bounds){-most, most}))
        return true;
    return a->kind == NODE_WRAP && !a->is_signed && a->bits > w->width &&
           node_fits(b, w->width, false) &&
           bounds_within(a->args[0]->bounds, (Bounds){b->bounds.high - most, most});
}

static Value *widen_integer_compare(Widener *w, const Node *node) {
    Node *a = node->args[0], *b = node->args[1];
    Cond unsigned_cond = (Cond)(node->cond & ~(unsigned)COND_IS_SIGNED);
    bool is_signed;
    if (widen_common_sign(w, a, b, &is_signed)) {
        Value *left = widen_low(w, a, w->width);
        return lanes_compare(w, is_signed ? node->cond : unsigned_cond, left,
                             widen_low(w, b, w->width));
    }
    if (can_compare_low_bits(w, node)) {
        Value *left = widen_low(w, a, w->width);
        return lanes_compare(w, unsigned_cond, left, widen_low(w, b, w->width));
    }
    // A number compares with what lies strictly inside the lanes' range just as it would if
    // clamped.
    for (unsigned i = 0; i < 4; i++) {
        is_signed = i < 2;
        Bounds inside = bounds_of_type(w->width, is_signed);
        Node *small = node->args[i % 2], *large = node->args[1 - i % 2];
        inside.low += large->bounds.low < inside.low;
        inside.high -= large->bounds.high > inside.high;
        Value *clamped =
            bounds_within(small->bounds, inside) ? widen_saturated(w, large, is_signed) : NULL;
        if (clamped) {
            Cond cond = is_signed ? node->cond : unsigned_cond;
            return lanes_compare(w, i % 2 ? cond_swap(cond) : cond, widen_low(w, small, w->width),
                                 clamped);
        }
    }
    return widen_fail(w, TOO_WIDE);
}

static Value *lower_condition(Widener *w, Node *node) {
    if (node_is_number(node))
        return const_bits(w->func, type_like(w->ints, TYPE_I1), (uint64_t)node->number);
    if (node->kind == NODE_COMPARE && node->args[0]->type == TYPE_VOID)
        return widen_integer_compare(w, node);
    Value *a = widen_value(w, node->args[0]), *b = a ? widen_value(w, node->args[1]) : NULL;
    if (node->kind == NODE_COMPARE)
        return lanes_compare(w, node->cond, a, b);
    return lanes_binary(w,
                        node->kind == NODE_AND  ? OP_AND
                        : node->kind == NODE_OR ? OP_OR
                                                : OP_XOR,
                        a, b);
}

static Value *restrict_mask(Widener *w, Value *mask, Node *condition) {
    if (condition->kind == NODE_AND)
        return restrict_mask(w, restrict_mask(w, mask, condition->args[0]), condition->args[1]);
    Value *own = widen_value(w, condition);
    return mask && value_is_number(mask) && mask->bits ? own : lanes_binary(w, OP_AND, mask, own);
}

Value *widen_mask(Widener *w, Node *condition) {
    return condition ? restrict_mask(w, w->active, condition) : w->active;
}

static Value *lower_float(Widener *w, Node *node) {
    if (!w->kernel->ctx->target->float_vectors)
        return widen_fail(w, "this processor has no float vectors");
    if (node->bits > w->width)
        return widen_fail(w, "it computes in double precision, which vectors lack");
    switch (node->kind) {
    case NODE_INVARIANT: return node->bits == w->width ? lanes_splat(w, node->value) : NULL;
    case NODE_LOAD: return widen_load(w, node, node->bits);
    case NODE_PATTERN: return widen_pattern(w, node);
    case NODE_SELECT: return widen_select(w, node, 0);
    default: return widen_bits(w, node);
    }
}

Value *widen_value(Widener *w, Node *node) {
    if (node->type == TYPE_VOID)
        return widen_low(w, node, w->width);
    const Lowered *known = map_pointer(&w->lowered, node->id);
    if (known)
        return known->value;
    Lowered lowered = {node->type == TYPE_I1 ? lower_condition(w, node) : lower_float(w, node), 0};
    map_slot(w->arena, &w->lowered, node->id)->pointer =
        arena_copy(w->arena, &lowered, sizeof lowered);
    return lowered.value;
}
