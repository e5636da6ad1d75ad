// Comparisons and choices. A choice is a minimum if the chosen side is the smaller one both when
// its condition holds and when it does not. That is decided from the bounds that each side has
// under either assumption, so no particular spelling of a clamp or an absolute value is looked for.
#include "cc/vector/facts.h"

enum { VIEW_COUNT = 3, MAX_LOGIC_DEPTH = 4 };

// An unsigned sum that comes out less than one of its terms has overflowed.
static Node *lift_carry_test(Graph *graph, Cond cond, Node *a, const Node *b) {
    if (a->kind != NODE_WRAP || a->is_signed || a->bits > 32 || a->args[0]->kind != NODE_ADD ||
        (cond != COND_SLT && cond != COND_SGE))
        return NULL;
    Node *x = node_wrap(graph, a->args[0]->args[0], a->bits, false);
    Node *y = node_wrap(graph, a->args[0]->args[1], a->bits, false);
    if (x != b && y != b)
        return NULL;
    return node_compare(graph, cond == COND_SLT ? COND_SGT : COND_SLE,
                        node_binary(graph, NODE_ADD, x, y), node_number(graph, a->bounds.high));
}

static Node *compare_integers(Graph *graph, Cond cond, Node *a, Node *b) {
    Truth truth = bounds_decide(cond, a->bounds, b->bounds);
    if (truth != UNKNOWN)
        return node_truth(graph, truth == KNOWN_TRUE);
    if (a->kind == NODE_SELECT && node_is_number(b) && node_is_number(a->args[1]) &&
        node_is_number(a->args[2])) {
        Truth first = bounds_decide(cond, a->args[1]->bounds, b->bounds);
        if (first == bounds_decide(cond, a->args[2]->bounds, b->bounds))
            return node_truth(graph, first == KNOWN_TRUE);
        return first == KNOWN_TRUE ? a->args[0] : node_not(graph, a->args[0]);
    }
    return NULL;
}

// The vector unit has no test for unordered floats alone, nor for the opposite.
static Node *compare_floats(Graph *graph, Cond cond, Node *a, Node *b) {
    if (cond == COND_FONE || cond == COND_FORD)
        return node_binary(graph, NODE_OR, node_compare(graph, COND_FOLT, a, b),
                           node_compare(graph, cond == COND_FONE ? COND_FOGT : COND_FOGE, a, b));
    if (cond == COND_FUEQ || cond == COND_FUNO)
        return node_not(graph, compare_floats(graph, cond_invert(cond), a, b));
    return NULL;
}

Node *node_compare(Graph *graph, Cond cond, Node *a, Node *b) {
    if ((a->is_invariant && !b->is_invariant) || (node_is_number(a) && !node_is_number(b)))
        return node_compare(graph, cond_swap(cond), b, a);
    if (!(cond & COND_IS_FLOAT) && !cond_is_equality(cond))
        cond = (Cond)(cond | COND_IS_SIGNED);
    Node *simpler = cond & COND_IS_FLOAT ? compare_floats(graph, cond, a, b)
                                         : compare_integers(graph, cond, a, b);
    return simpler
               ? simpler
               : node_intern(
                     graph,
                     (Node){.kind = NODE_COMPARE, .type = TYPE_I1, .cond = cond, .args = {a, b}});
}

// Numbers that have the same low `bits` bits as `node` whenever the assumption holds.
static void find_views(Graph *graph, Node *node, unsigned bits, const Knowledge *given,
                       Node *views[VIEW_COUNT]) {
    Node *bare = bits ? node_unwrapped(node, bits) : node;
    if (bare->kind == NODE_WRAP && bounds_within(bounds_given(bare->args[0], given), bare->bounds))
        bare = bare->args[0];
    views[0] = bare;
    for (unsigned i = 1; i < VIEW_COUNT; i++) {
        views[i] = bits ? node_wrap(graph, node, bits, i == 1) : node;
        // The narrow terms of a sum or difference may be meant with either sign.
        if (bits && views[i]->kind == NODE_WRAP && !knowledge_mentions(given, views[i]) &&
            (bare->kind == NODE_ADD || bare->kind == NODE_SUB))
            views[i] = node_binary(graph, bare->kind, node_wrap(graph, bare->args[0], bits, i == 1),
                                   node_wrap(graph, bare->args[1], bits, i == 1));
    }
}

// `a` is chosen under `yes`, and its negation, perhaps capped, under `no`.
static Node *lift_abs(Graph *graph, Node *a, Node *b, const Knowledge *yes, const Knowledge *no) {
    int64_t cap = INT64_MAX;
    if (node_is_with(b, NODE_MIN, &cap) && cap >= a->bounds.high)
        b = b->args[0];
    if (!node_is_negation(a, b) || bounds_given(a, yes).low < 0 || bounds_given(a, no).high > 0)
        return NULL;
    return cap == INT64_MAX ? node_abs(graph, a)
                            : node_with(graph, NODE_MIN, node_abs(graph, a), cap);
}

static Node *lift_choice(Graph *graph, Node *a, Node *b, const Knowledge *yes,
                         const Knowledge *no) {
    if (node_is_number(a) && node_is_number(b))
        return NULL;
    if (is_at_most_given(a, b, yes) && is_at_most_given(b, a, no))
        return node_binary(graph, NODE_MIN, a, b);
    if (is_at_most_given(b, a, yes) && is_at_most_given(a, b, no))
        return node_binary(graph, NODE_MAX, a, b);
    Node *size = lift_abs(graph, a, b, yes, no);
    return size ? size : lift_abs(graph, b, a, no, yes);
}

// A sum or difference of `bits` bits whose sign, and those of its terms, are being looked at.
typedef struct {
    Node *sum;
    unsigned bits;
} Signs;

static bool is_logic(const Node *node) {
    return node->kind == NODE_AND || node->kind == NODE_OR || node->kind == NODE_XOR ||
           (node->kind == NODE_SUB && node_equals(node->args[0], -1));
}

static Node *find_sum(Node *node, unsigned bits, unsigned depth) {
    node = node_unwrapped(node, bits);
    if (!is_logic(node) || depth == 0)
        return node->kind == NODE_ADD || node->kind == NODE_SUB ? node : NULL;
    Node *a = find_sum(node->args[0], bits, depth - 1),
         *b = find_sum(node->args[1], bits, depth - 1);
    return a && (!b || a->id > b->id) ? a : b;
}

// The node's top bit, as a truth table over those of the two terms and the sum; -1 if it needs
// more.
static int sign_table(const Signs *signs, Node *node, unsigned depth) {
    node = node_unwrapped(node, signs->bits);
    if (node == signs->sum || node_equals(node, -1))
        return node == signs->sum ? 0xf0 : 0xff;
    for (unsigned i = 0; i < 2; i++)
        if (node == node_unwrapped(signs->sum->args[i], signs->bits))
            return i == 0 ? 0xaa : 0xcc;
    if (!is_logic(node) || depth == 0)
        return -1;
    int a = sign_table(signs, node->args[0], depth - 1),
        b = sign_table(signs, node->args[1], depth - 1);
    return a < 0 || b < 0           ? -1
           : node->kind == NODE_AND ? a & b
           : node->kind == NODE_OR  ? a | b
                                    : a ^ b;
}

// If `logic` is negative exactly when a signed sum overflows, gives that sum.
static Node *tested_for_overflow(Node *logic, Bounds *inside) {
    enum { WHEN_SUM_OVERFLOWS = 0x18, WHEN_DIFFERENCE_OVERFLOWS = 0x42 };
    if (logic->kind != NODE_WRAP || !logic->is_signed || logic->bits > 32)
        return NULL;
    Signs signs = {find_sum(logic, logic->bits, MAX_LOGIC_DEPTH), logic->bits};
    *inside = logic->bounds;
    return signs.sum && bounds_within(signs.sum->args[0]->bounds, *inside) &&
                   bounds_within(signs.sum->args[1]->bounds, *inside) &&
                   sign_table(&signs, logic, MAX_LOGIC_DEPTH) == (signs.sum->kind == NODE_ADD
                                                                      ? WHEN_SUM_OVERFLOWS
                                                                      : WHEN_DIFFERENCE_OVERFLOWS)
               ? signs.sum
               : NULL;
}

// If the test holds exactly when some number is outside `inside`, gives that number.
static Node *tested_for_range(const Node *test, Cond cond, Bounds *inside) {
    Node *a = test->args[0], *b = test->args[1];
    int64_t number;
    if ((cond == COND_SLT && node_equals(b, 0)) || (cond == COND_SLE && node_equals(b, -1)))
        return tested_for_overflow(a, inside);
    for (unsigned i = 0; i < 2 && cond == COND_NE; i++) {
        if (test->args[i]->kind == NODE_WRAP && test->args[i]->args[0] == test->args[1 - i]) {
            *inside = test->args[i]->bounds;
            return test->args[1 - i];
        }
    }
    if (cond == COND_NE && node_equals(b, 0) && node_is_with(a, NODE_AND, &number) && number < 0 &&
        is_power_of_two(0 - (uint64_t)number)) {
        *inside = (Bounds){0, ~number};
        return a->args[0];
    }
    if ((cond != COND_SGT && cond != COND_SGE) || !node_is_number(b) || a->kind != NODE_WRAP ||
        a->is_signed)
        return NULL;
    Node *sum = a->args[0];
    *inside = (Bounds){0, b->number - (cond == COND_SGE)};
    // Negative sums must wrap to beyond the limit, and large ones must not wrap.
    if (a->bits > 32 || sum->bounds.high > a->bounds.high ||
        sum->bounds.low <= inside->high - a->bounds.high - 1)
        return NULL;
    if (!node_is_with(sum, NODE_ADD, &number))
        return sum;
    *inside = (Bounds){-number, inside->high - number};
    return sum->args[0];
}

static bool is_always(const Node *node, const Node *subject, Bounds bounds, int64_t number,
                      unsigned bits) {
    bounds = bounds_meet(subject->bounds, bounds);
    if (bounds.low > bounds.high)
        return true;
    Knowledge given = knowledge_of_bounds(subject, bounds);
    Bounds result = bounds_given(node, &given);
    return result.low == result.high &&
           (((uint64_t)result.low ^ (uint64_t)number) & low_bits(bits)) == 0;
}

// A clamp that tests both ends at once, and then picks the end by the sign.
static Node *lift_range_test(Graph *graph, const Node *test, bool holds, Node *outside,
                             Node *inside, unsigned bits) {
    Bounds range;
    Node *x = tested_for_range(test, holds ? test->cond : cond_invert(test->cond), &range);
    if (!x || !bounds_within(range, range))
        return NULL;
    inside = node_unwrapped(inside, bits);
    if (inside->kind == NODE_WRAP && bounds_within(range, inside->bounds))
        inside = inside->args[0];
    outside = node_unwrapped(outside, bits);
    if (inside != x ||
        !is_always(outside, x, (Bounds){INT64_MIN, range.low - 1}, range.low, bits) ||
        !is_always(outside, x, (Bounds){range.high + 1, INT64_MAX}, range.high, bits))
        return NULL;
    return node_with(graph, NODE_MIN, node_with(graph, NODE_MAX, x, range.low), range.high);
}

// Takes off minima and maxima with numbers, which narrow `limits`.
static Node *unclamped(Node *node, Bounds *limits) {
    int64_t number;
    while (node_is_with(node, NODE_MIN, &number) || node_is_with(node, NODE_MAX, &number)) {
        *limits = bounds_meet(*limits, node->kind == NODE_MIN ? (Bounds){INT64_MIN, number}
                                                              : (Bounds){number, INT64_MAX});
        node = node->args[0];
    }
    return node;
}

static bool keeps_within(const Node *node, Bounds limits, const Knowledge *given) {
    Bounds bounds = bounds_given(node, given);
    return bounds.low >= limits.low && bounds.high <= limits.high;
}

// Each side clamps the same number, at the only end that it can reach when that side is chosen.
static Node *lift_partial_clamps(Graph *graph, Node *a, Node *b, const Knowledge *yes,
                                 const Knowledge *no) {
    Bounds limits = {INT64_MIN, INT64_MAX};
    Node *x = unclamped(a, &limits);
    if (x != unclamped(b, &limits) || limits.low > limits.high || !keeps_within(a, limits, yes) ||
        !keeps_within(b, limits, no))
        return NULL;
    x = limits.low == INT64_MIN ? x : node_with(graph, NODE_MAX, x, limits.low);
    return limits.high == INT64_MAX ? x : node_with(graph, NODE_MIN, x, limits.high);
}

static Node *lift_by_comparison(Graph *graph, const Node *test, Node *a, Node *b, unsigned bits);

static Node *lift_select(Graph *graph, Node *test, Node *a, Node *b, unsigned bits) {
    a = node_without_promises(graph, a, test);
    b = node_without_promises(graph, b, test);
    if (!a || !b)
        return NULL;
    Knowledge yes = knowledge_from(graph, test, true), no = knowledge_from(graph, test, false);
    Node *as[VIEW_COUNT], *bs[VIEW_COUNT];
    find_views(graph, a, bits, &yes, as);
    find_views(graph, b, bits, &no, bs);
    for (unsigned i = 0; i < VIEW_COUNT * VIEW_COUNT; i++) {
        Node *lifted = lift_choice(graph, as[i / VIEW_COUNT], bs[i % VIEW_COUNT], &yes, &no);
        if (lifted)
            return lifted;
    }
    Node *clamp = lift_partial_clamps(graph, as[0], bs[0], &yes, &no);
    return clamp || test->kind != NODE_COMPARE ? clamp
                                               : lift_by_comparison(graph, test, a, b, bits);
}

static Node *lift_by_comparison(Graph *graph, const Node *test, Node *a, Node *b, unsigned bits) {
    Node *clamp = lift_range_test(graph, test, true, a, b, bits ? bits : 64);
    if (clamp || (clamp = lift_range_test(graph, test, false, b, a, bits ? bits : 64)))
        return clamp;
    Node *carry = lift_carry_test(graph, test->cond, test->args[0], test->args[1]);
    if (!carry)
        carry = lift_carry_test(graph, cond_swap(test->cond), test->args[1], test->args[0]);
    return carry && carry->kind == NODE_COMPARE ? lift_select(graph, carry, a, b, bits) : NULL;
}

static bool tests_integers(const Node *condition) {
    while (condition->kind == NODE_AND || condition->kind == NODE_OR)
        condition = condition->args[0];
    return condition->kind == NODE_COMPARE && condition->args[0]->type == TYPE_VOID;
}

// Two choices with a side in common are one choice, by both conditions.
static Node *lift_nested(Graph *graph, Node *condition, Node *inner, Node *other, unsigned bits) {
    for (unsigned i = 0; i < 2 && inner->kind == NODE_SELECT; i++) {
        if (inner->args[2 - i] != other)
            continue;
        Node *test = i == 0 ? inner->args[0] : node_not(graph, inner->args[0]);
        test = node_both(graph, condition, test);
        return tests_integers(test) ? lift_select(graph, test, inner->args[1 + i], other, bits)
                                    : NULL;
    }
    return NULL;
}

Node *node_select(Graph *graph, Node *condition, Node *a, Node *b, unsigned bits) {
    if (a == b || node_is_number(condition))
        return condition->number || a == b ? a : b;
    if (a->type == TYPE_I1)
        return node_binary(graph, NODE_OR, node_both(graph, condition, a),
                           node_both(graph, node_not(graph, condition), b));
    Bounds first = a->bounds, second = b->bounds;
    if (a->type == TYPE_VOID && tests_integers(condition)) {
        Node *lifted = lift_select(graph, condition, a, b, bits);
        if (lifted || (lifted = lift_nested(graph, condition, a, b, bits)) ||
            (lifted = lift_nested(graph, node_not(graph, condition), b, a, bits)))
            return lifted;
        Knowledge yes = knowledge_from(graph, condition, true);
        Knowledge no = knowledge_from(graph, condition, false);
        first = bounds_given(a, &yes);
        second = bounds_given(b, &no);
    }
    Bounds bounds = bounds_join(first, second);
    return node_intern(
        graph,
        (Node){.kind = NODE_SELECT, .type = a->type, .bounds = bounds, .args = {condition, a, b}});
}
