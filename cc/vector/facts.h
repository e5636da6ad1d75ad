// What a condition says about the numbers that it compares, and so about those made from them.
#pragma once

#include "cc/vector/graph.h"

enum { MAX_FACTS = 4, MAX_CASES = 4 };

// `subject` compares with `other` by `cond`, and so lies within `bounds`. `other` may be NULL.
typedef struct {
    const Node *subject, *other;
    Cond cond;
    Bounds bounds;
} Fact;

// All of these hold.
typedef struct {
    unsigned count;
    Fact facts[MAX_FACTS];
} Case;

// One of these holds. What does not fit is left out, which only makes it weaker.
typedef struct {
    unsigned count;
    Case cases[MAX_CASES];
} Knowledge;

Knowledge knowledge_from(Graph *graph, Node *condition, bool holds);
Knowledge knowledge_of_bounds(const Node *subject, Bounds bounds);
bool knowledge_mentions(const Knowledge *given, const Node *node);
Bounds bounds_given(const Node *node, const Knowledge *given);
bool is_at_most_given(const Node *a, const Node *b, const Knowledge *given);
// The outcome of comparing any members of the two.
Truth bounds_decide(Cond cond, Bounds a, Bounds b);

// A side of a choice may overflow when it is not chosen, so it must be judged without the promise
// that it does not. What `test` compares keeps that promise, if it is a single comparison. Gives
// NULL if the node is too deep.
Node *node_without_promises(Graph *graph, Node *node, const Node *test);
