// Bounds are worked out afresh for each case of a condition, down to a small depth. They also flow
// one step backwards, from a tested sum or difference to its terms.
#include "cc/vector/facts.h"

enum { MAX_DEPTH = 6 };

static unsigned possible_outcomes(Bounds a, Bounds b) {
    return (a.low < b.high || a.low == INT64_MIN || b.high == INT64_MAX ? WHEN_LESS : 0U) |
           (a.high > b.low || a.high == INT64_MAX || b.low == INT64_MIN ? WHEN_GREATER : 0U) |
           (a.low <= b.high && b.low <= a.high ? WHEN_EQUAL : 0U);
}

Truth bounds_decide(Cond cond, Bounds a, Bounds b) {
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

static bool is_operand(const Node *node, const Node *of, unsigned depth) {
    for (unsigned i = 0; i < 2 && of->args[i] && of->kind != NODE_SELECT && depth < 3; i++)
        if (of->args[i] == node || is_operand(node, of->args[i], depth + 1))
            return true;
    return false;
}

static Node *drop_promises(Graph *graph, Node *node, const Node *test, unsigned depth) {
    if (!node->is_assumed || (test && test->kind == NODE_COMPARE && is_operand(node, test, 0)))
        return node;
    Node *args[3] = {NULL};
    for (unsigned i = 0; i < 3 && node->args[i]; i++)
        if (depth == MAX_DEPTH || !(args[i] = drop_promises(graph, node->args[i], test, depth + 1)))
            return NULL;
    return node_rebuild(graph, node, args);
}

Node *node_without_promises(Graph *graph, Node *node, const Node *test) {
    return drop_promises(graph, node, test, 0);
}

static void add_fact(Case *given, const Node *a, Cond cond, const Node *b) {
    if (given->count < MAX_FACTS)
        given->facts[given->count++] = (Fact){a, b, cond, constrain(a->bounds, cond, b->bounds)};
}

// Careful code tests `x > k - y` for `x + y > k`, and `x > k + y` for `x - y > k`.
static void add_rearranged(Graph *graph, Case *given, Node *a, Cond cond, Node *b) {
    if (b->kind == NODE_SUB && node_is_number(b->args[0]))
        add_fact(given, node_binary(graph, NODE_ADD, a, b->args[1]), cond, b->args[0]);
    else if (b->kind == NODE_ADD && node_is_number(b->args[1]) && !node_is_number(a))
        add_fact(given, node_binary(graph, NODE_SUB, a, b->args[0]), cond, b->args[1]);
}

static Case case_of_comparison(Graph *graph, const Node *compare, bool holds, const Node *whole) {
    Case given = {0};
    if (compare->kind != NODE_COMPARE || compare->args[0]->type != TYPE_VOID)
        return given;
    Cond cond = holds ? compare->cond : cond_invert(compare->cond);
    Node *a = node_without_promises(graph, compare->args[0], whole);
    Node *b = node_without_promises(graph, compare->args[1], whole);
    if (a && b) {
        add_fact(&given, a, cond, b);
        add_rearranged(graph, &given, a, cond, b);
        add_rearranged(graph, &given, b, cond_swap(cond), a);
    }
    return given;
}

static Knowledge know_both(const Knowledge *a, const Knowledge *b) {
    Knowledge both = {a->count * b->count, {{0}}};
    if (both.count > MAX_CASES)
        return *a;
    for (unsigned i = 0; i < both.count; i++) {
        const Case *more = &b->cases[i % b->count];
        Case *joint = &both.cases[i];
        *joint = a->cases[i / b->count];
        for (unsigned j = 0; j < more->count && joint->count < MAX_FACTS; j++)
            joint->facts[joint->count++] = more->facts[j];
    }
    return both;
}

static Knowledge know_either(Knowledge a, const Knowledge *b) {
    if (a.count + b->count > MAX_CASES)
        return (Knowledge){.count = 1};
    for (unsigned i = 0; i < b->count; i++)
        a.cases[a.count++] = b->cases[i];
    return a;
}

static Knowledge know(Graph *graph, const Node *part, bool holds, const Node *whole,
                      unsigned depth) {
    if ((part->kind != NODE_AND && part->kind != NODE_OR) || depth == 0)
        return (Knowledge){1, {case_of_comparison(graph, part, holds, whole)}};
    Knowledge a = know(graph, part->args[0], holds, whole, depth - 1);
    Knowledge b = know(graph, part->args[1], holds, whole, depth - 1);
    return (part->kind == NODE_AND) == holds ? know_both(&a, &b) : know_either(a, &b);
}

Knowledge knowledge_from(Graph *graph, Node *condition, bool holds) {
    return know(graph, condition, holds, condition, 2);
}

Knowledge knowledge_of_bounds(const Node *subject, Bounds bounds) {
    return (Knowledge){1, {{1, {{subject, NULL, COND_NE, bounds}}}}};
}

bool knowledge_mentions(const Knowledge *given, const Node *node) {
    for (unsigned i = 0; i < given->count; i++)
        for (unsigned j = 0; j < given->cases[i].count; j++)
            if (given->cases[i].facts[j].subject == node || given->cases[i].facts[j].other == node)
                return true;
    return false;
}

static bool is_same_number(const Node *a, const Node *b) {
    return a == b || (a->kind == NODE_ADD && b && b->kind == NODE_ADD && a->args[0] == b->args[1] &&
                      a->args[1] == b->args[0]);
}

static Bounds bounds_as_term(const Node *node, const Fact *fact) {
    const Node *whole = fact->subject;
    bool adds = whole->kind == NODE_ADD;
    if ((!adds && whole->kind != NODE_SUB) || (whole->args[0] != node && whole->args[1] != node))
        return node->bounds;
    Bounds rest = whole->args[whole->args[0] == node]->bounds;
    return adds                     ? bounds_of_operation(NODE_SUB, fact->bounds, rest)
           : whole->args[0] == node ? bounds_of_operation(NODE_ADD, fact->bounds, rest)
                                    : bounds_of_operation(NODE_SUB, rest, fact->bounds);
}

static Bounds bounds_by_fact(const Node *node, const Fact *fact) {
    if (is_same_number(node, fact->subject))
        return fact->bounds;
    if (node == fact->other)
        return constrain(node->bounds, cond_swap(fact->cond), fact->subject->bounds);
    if (node->kind == NODE_SUB && node->args[0] == fact->subject && node->args[1] == fact->other)
        return constrain(node->bounds, fact->cond, (Bounds){0, 0});
    if (node->kind == NODE_SUB && node->args[1] == fact->subject && node->args[0] == fact->other)
        return constrain(node->bounds, cond_swap(fact->cond), (Bounds){0, 0});
    return bounds_as_term(node, fact);
}

static Bounds bounds_in_case(const Node *node, const Case *given, unsigned depth);

static Bounds bounds_by_operands(const Node *node, const Case *given, unsigned depth) {
    const Node *a = node->args[0], *b = node->args[1] ? node->args[1] : a;
    if (node->kind == NODE_SELECT) {
        Truth truth = UNKNOWN;
        if (a->kind == NODE_COMPARE && a->args[0]->type == TYPE_VOID)
            truth = bounds_decide(a->cond, bounds_in_case(a->args[0], given, depth),
                                  bounds_in_case(a->args[1], given, depth));
        return truth == UNKNOWN
                   ? node->bounds
                   : bounds_in_case(node->args[truth == KNOWN_TRUE ? 1 : 2], given, depth);
    }
    Bounds left = bounds_in_case(a, given, depth);
    if (node->kind == NODE_WRAP)
        return bounds_within(left, node->bounds) ? left : node->bounds;
    return bounds_of_operation(node->kind, left, b == a ? left : bounds_in_case(b, given, depth));
}

static Bounds bounds_in_case(const Node *node, const Case *given, unsigned depth) {
    Bounds result = node->bounds;
    for (unsigned i = 0; i < given->count; i++)
        result = bounds_meet(result, bounds_by_fact(node, &given->facts[i]));
    if (node->kind >= NODE_WRAP && node->kind != NODE_PATTERN && depth <= MAX_DEPTH &&
        given->count > 0)
        result = bounds_meet(result, bounds_by_operands(node, given, depth + 1));
    return result.low <= result.high ? result : node->bounds;
}

Bounds bounds_given(const Node *node, const Knowledge *given) {
    Bounds hull = {INT64_MAX, INT64_MIN};
    for (unsigned i = 0; i < given->count; i++)
        hull = bounds_join(hull, bounds_in_case(node, &given->cases[i], 0));
    return hull;
}

static bool is_at_most_in_case(const Node *a, const Node *b, const Case *given) {
    for (unsigned i = 0; i < given->count; i++) {
        const Fact *fact = &given->facts[i];
        if ((a == fact->subject && b == fact->other && !(fact->cond & WHEN_GREATER)) ||
            (b == fact->subject && a == fact->other && !(fact->cond & WHEN_LESS)))
            return true;
    }
    return bounds_decide(COND_SLE, bounds_in_case(a, given, 0), bounds_in_case(b, given, 0)) ==
           KNOWN_TRUE;
}

bool is_at_most_given(const Node *a, const Node *b, const Knowledge *given) {
    for (unsigned i = 0; i < given->count; i++)
        if (!is_at_most_in_case(a, b, &given->cases[i]))
            return false;
    return true;
}
