// Comparisons and choices. A choice is a minimum if the chosen side is the smaller one both when
// its condition holds and when it does not. That is decided from the bounds that each side has
// under either assumption, so no particular spelling of a clamp or an absolute value is looked for.
#include "cc/vector/graph.h"

enum { MAX_DEPTH = 6, VIEW_COUNT = 3 };

// `subject` compares with `other` by `cond`, and so lies within `bounds`.
typedef struct {
    const Node *subject, *other;
    Cond cond;
    Bounds bounds;
} Assumption;

static unsigned possible_outcomes(Bounds a, Bounds b) {
    return (a.low < b.high || a.low == INT64_MIN || b.high == INT64_MAX ? WHEN_LESS : 0U) |
           (a.high > b.low || a.high == INT64_MAX || b.low == INT64_MIN ? WHEN_GREATER : 0U) |
           (a.low <= b.high && b.low <= a.high ? WHEN_EQUAL : 0U);
}

static Truth decide(Cond cond, Bounds a, Bounds b) {
    unsigned outcomes = possible_outcomes(a, b);
    return !(outcomes & cond) ? KNOWN_FALSE : !(outcomes & ~(unsigned)cond) ? KNOWN_TRUE : UNKNOWN;
}

// What is left of `a`, given that it compares by `cond` with a member of `b`.
static Bounds constrain(Bounds a, Cond cond, Bounds b) {
    int64_t gap = cond & WHEN_EQUAL ? 0 : 1;
    if (!bounds_within(b, b))
        return a;
    if (cond == COND_NE && b.low == b.high)
        return (Bounds){a.low + (a.low == b.low), a.high - (a.high == b.low)};
    return bounds_meet(a, (Bounds){cond & WHEN_LESS ? INT64_MIN : b.low + gap,
                                   cond & WHEN_GREATER ? INT64_MAX : b.high - gap});
}

static Assumption assume(const Node *compare, bool holds) {
    Cond cond = holds ? compare->cond : cond_invert(compare->cond);
    const Node *a = compare->args[0], *b = compare->args[1];
    return (Assumption){a, b, cond, constrain(a->bounds, cond, b->bounds)};
}

static Bounds bounds_given(const Node *node, const Assumption *given, unsigned depth);

static Bounds bounds_of_choice(const Node *node, const Assumption *given, unsigned depth) {
    const Node *test = node->args[0];
    Truth truth = UNKNOWN;
    if (test->kind == NODE_COMPARE && test->args[0]->type == TYPE_VOID)
        truth = decide(test->cond, bounds_given(test->args[0], given, depth + 1),
                       bounds_given(test->args[1], given, depth + 1));
    return truth == UNKNOWN
               ? node->bounds
               : bounds_given(node->args[truth == KNOWN_TRUE ? 1 : 2], given, depth + 1);
}

static Bounds bounds_given(const Node *node, const Assumption *given, unsigned depth) {
    if (node == given->subject)
        return given->bounds;
    if (node == given->other)
        return constrain(node->bounds, cond_swap(given->cond), given->subject->bounds);
    if (node->kind < NODE_WRAP || node->kind == NODE_PATTERN || depth > MAX_DEPTH)
        return node->bounds;
    if (node->kind == NODE_SELECT)
        return bounds_of_choice(node, given, depth);
    const Node *a = node->args[0], *b = node->args[1] ? node->args[1] : a;
    if (node->kind == NODE_SUB && a == given->subject && b == given->other)
        return constrain(node->bounds, given->cond, (Bounds){0, 0});
    if (node->kind == NODE_SUB && b == given->subject && a == given->other)
        return constrain(node->bounds, cond_swap(given->cond), (Bounds){0, 0});
    Bounds left = bounds_given(a, given, depth + 1);
    if (node->kind == NODE_WRAP)
        return bounds_within(left, node->bounds) ? left : node->bounds;
    Bounds right = b == a ? left : bounds_given(b, given, depth + 1);
    Bounds result = bounds_meet(node->bounds, bounds_of_operation(node->kind, left, right));
    return result.low <= result.high ? result : node->bounds;
}

static bool is_at_most(const Node *a, const Node *b, const Assumption *given) {
    if ((a == given->subject && b == given->other && !(given->cond & WHEN_GREATER)) ||
        (b == given->subject && a == given->other && !(given->cond & WHEN_LESS)))
        return true;
    return decide(COND_SLE, bounds_given(a, given, 0), bounds_given(b, given, 0)) == KNOWN_TRUE;
}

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
    Truth truth = decide(cond, a->bounds, b->bounds);
    if (truth != UNKNOWN)
        return node_truth(graph, truth == KNOWN_TRUE);
    if (a->kind == NODE_SELECT && node_is_number(b) && node_is_number(a->args[1]) &&
        node_is_number(a->args[2])) {
        Truth first = decide(cond, a->args[1]->bounds, b->bounds);
        if (first == decide(cond, a->args[2]->bounds, b->bounds))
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
static void find_views(Graph *graph, Node *node, unsigned bits, const Assumption *given,
                       Node *views[VIEW_COUNT]) {
    Node *bare = bits ? node_unwrapped(node, bits) : node;
    if (bare->kind == NODE_WRAP &&
        bounds_within(bounds_given(bare->args[0], given, 0), bare->bounds))
        bare = bare->args[0];
    views[0] = bare;
    for (unsigned i = 1; i < VIEW_COUNT; i++) {
        views[i] = bits ? node_wrap(graph, node, bits, i == 1) : node;
        // The narrow terms of a sum or difference may be meant with either sign.
        if (bits && views[i]->kind == NODE_WRAP && views[i] != given->subject &&
            views[i] != given->other && (bare->kind == NODE_ADD || bare->kind == NODE_SUB))
            views[i] = node_binary(graph, bare->kind, node_wrap(graph, bare->args[0], bits, i == 1),
                                   node_wrap(graph, bare->args[1], bits, i == 1));
    }
}

// `a` is chosen under `yes`, and its negation, perhaps capped, under `no`.
static Node *lift_abs(Graph *graph, Node *a, Node *b, const Assumption *yes, const Assumption *no) {
    int64_t cap = INT64_MAX;
    if (node_is_with(b, NODE_MIN, &cap) && cap >= a->bounds.high)
        b = b->args[0];
    if (!node_is_negation(a, b) || bounds_given(a, yes, 0).low < 0 ||
        bounds_given(a, no, 0).high > 0)
        return NULL;
    return cap == INT64_MAX ? node_abs(graph, a)
                            : node_with(graph, NODE_MIN, node_abs(graph, a), cap);
}

static Node *lift_choice(Graph *graph, Node *a, Node *b, const Assumption *yes,
                         const Assumption *no) {
    if (node_is_number(a) && node_is_number(b))
        return NULL;
    if (is_at_most(a, b, yes) && is_at_most(b, a, no))
        return node_binary(graph, NODE_MIN, a, b);
    if (is_at_most(b, a, yes) && is_at_most(a, b, no))
        return node_binary(graph, NODE_MAX, a, b);
    Node *size = lift_abs(graph, a, b, yes, no);
    return size ? size : lift_abs(graph, b, a, no, yes);
}

// If the test holds exactly when some number is outside `inside`, gives that number.
static Node *tested_for_range(const Node *test, Cond cond, Bounds *inside) {
    Node *a = test->args[0], *b = test->args[1];
    int64_t number;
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
    Assumption given = {subject, NULL, COND_NE, bounds_meet(subject->bounds, bounds)};
    if (given.bounds.low > given.bounds.high)
        return true;
    Bounds result = bounds_given(node, &given, 0);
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

static bool is_operand(const Node *node, const Node *of, unsigned depth) {
    for (unsigned i = 0; i < 2 && of->args[i] && of->kind != NODE_SELECT && depth < 3; i++)
        if (of->args[i] == node || is_operand(node, of->args[i], depth + 1))
            return true;
    return false;
}

// A side of a choice may overflow when it is not chosen, so it must be judged without the promise
// that it does not. What the test itself compares keeps that promise. NULL if it is too deep.
static Node *without_promises(Graph *graph, Node *node, const Node *test, unsigned depth) {
    if (!node->is_assumed || is_operand(node, test, 0))
        return node;
    Node *args[3] = {NULL};
    for (unsigned i = 0; i < 3 && node->args[i]; i++)
        if (depth == MAX_DEPTH ||
            !(args[i] = without_promises(graph, node->args[i], test, depth + 1)))
            return NULL;
    return node_rebuild(graph, node, args);
}

static Node *lift_select(Graph *graph, const Node *test, Node *a, Node *b, unsigned bits) {
    a = without_promises(graph, a, test, 0);
    b = without_promises(graph, b, test, 0);
    if (!a || !b)
        return NULL;
    Assumption yes = assume(test, true), no = assume(test, false);
    Node *as[VIEW_COUNT], *bs[VIEW_COUNT];
    find_views(graph, a, bits, &yes, as);
    find_views(graph, b, bits, &no, bs);
    for (unsigned i = 0; i < VIEW_COUNT * VIEW_COUNT; i++) {
        Node *lifted = lift_choice(graph, as[i / VIEW_COUNT], bs[i % VIEW_COUNT], &yes, &no);
        if (lifted)
            return lifted;
    }
    Node *clamp = lift_range_test(graph, test, true, a, b, bits ? bits : 64);
    if (clamp || (clamp = lift_range_test(graph, test, false, b, a, bits ? bits : 64)))
        return clamp;
    Node *carry = lift_carry_test(graph, test->cond, test->args[0], test->args[1]);
    if (!carry)
        carry = lift_carry_test(graph, cond_swap(test->cond), test->args[1], test->args[0]);
    return carry && carry->kind == NODE_COMPARE ? lift_select(graph, carry, a, b, bits) : NULL;
}

Node *node_select(Graph *graph, Node *condition, Node *a, Node *b, unsigned bits) {
    if (a == b || node_is_number(condition))
        return condition->number || a == b ? a : b;
    if (a->type == TYPE_I1)
        return node_binary(graph, NODE_OR, node_both(graph, condition, a),
                           node_both(graph, node_not(graph, condition), b));
    Bounds first = a->bounds, second = b->bounds;
    if (a->type == TYPE_VOID && condition->kind == NODE_COMPARE &&
        condition->args[0]->type == TYPE_VOID) {
        Node *lifted = lift_select(graph, condition, a, b, bits);
        if (lifted)
            return lifted;
        Assumption yes = assume(condition, true), no = assume(condition, false);
        first = bounds_given(a, &yes, 0);
        second = bounds_given(b, &no, 0);
    }
    Bounds bounds = {MIN(first.low, second.low), MAX(first.high, second.high)};
    return node_intern(
        graph,
        (Node){.kind = NODE_SELECT, .type = a->type, .bounds = bounds, .args = {condition, a, b}});
}
