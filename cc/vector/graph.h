// The expressions of one round of a loop, as the vectoriser sees them.
//
// Integer nodes have neither width nor sign: they are whole numbers, with bounds. An IR value is
// congruent to its node modulo 2^width, so extensions and truncations vanish, and a WRAP appears
// only where C's arithmetic could really overflow. However the source spells a saturating sum, it
// is then min(max(a + b, low), high), and the bounds tell which lanes can hold it. Nodes are
// interned, and the constructors put them in normal form: a number is the last operand, and
// outermost in a sum or a product.
#pragma once

#include "cc/analysis/polynomial.h"
#include "cc/analysis/range.h"

typedef struct Node Node;
typedef struct Access Access;

// INT64_MIN and INT64_MAX stand for no bound.
typedef struct {
    int64_t low, high;
} Bounds;

typedef enum {
    NODE_NUMBER,
    // These read a pattern of `bits` bits as a number that `is_signed` or not, or as a float.
    NODE_INVARIANT, // `value`
    NODE_INDUCTION, // `recurrence`
    NODE_LOAD,      // `access`
    NODE_CARRIED,   // `value`, a parameter of a loop's header
    NODE_FINAL,     // what the inner loop leaves for its parameter `value`
    NODE_PREVIOUS,  // its first argument in the round before; in the first round, its second
    NODE_OPERATION, // the IR's `op`; also all arithmetic on floats
    NODE_WRAP,      // its argument's low bits

    NODE_PATTERN, // invariants that take turns from round to round: `number` of them in `members`
    NODE_ADD,
    NODE_SUB,
    NODE_MUL,
    NODE_SHL,
    NODE_SHR, // rounds down
    NODE_DIV, // by a positive number; rounds towards zero
    NODE_AND, // these three also join conditions
    NODE_OR,
    NODE_XOR,
    NODE_MIN,
    NODE_MAX,
    NODE_ABS,
    NODE_COMPARE, // by `cond`, which for integers is the signed one
    NODE_SELECT,
} NodeKind;

struct Node {
    uint32_t id;
    NodeKind kind;
    Type type; // TYPE_VOID for an integer, TYPE_I1 for a condition, or a float's
    uint8_t bits;
    bool is_signed;
    bool is_invariant;
    bool is_carried; // depends on a NODE_CARRIED
    bool is_assumed; // its bounds may rest on a promise that holds only where its value is used
    bool is_shared;  // a float product that has several uses
    bool must_fuse;  // the product of an `fma`, as the term of a sum; it has no value of its own
    Op op;
    unsigned flags;
    Cond cond;
    int64_t number;
    Bounds bounds;
    Range range; // of a bit pattern, so that it can be read with the other sign
    Node *args[3];
    Node *const *members;
    Value *value;
    Access *access;
    Recurrence recurrence;
};

// Set `arena` and zero the rest.
typedef struct {
    Arena *arena;
    Map nodes;
    uint32_t count;
} Graph;

// Interns `model` as it is, after working out what follows from its arguments.
Node *node_intern(Graph *graph, Node model);
Node *node_number(Graph *graph, int64_t number);
// `model` is of a kind that reads bits, and has its `range`.
Node *node_of_bits(Graph *graph, Node model, Type type);
Node *node_invariant(Graph *graph, Value *value, Range range);
// The same number, known to lie within `bounds`.
Node *node_bounded(Graph *graph, Node *node, Bounds bounds);
Node *node_wrap(Graph *graph, Node *node, unsigned bits, bool is_signed);
// Any kind from NODE_ADD to NODE_MAX.
Node *node_binary(Graph *graph, NodeKind kind, Node *a, Node *b);
Node *node_with(Graph *graph, NodeKind kind, Node *a, int64_t number);
Node *node_abs(Graph *graph, Node *node);
Node *node_float(Graph *graph, Op op, unsigned flags, Node *a, Node *b, Node *c);

Node *node_truth(Graph *graph, bool truth);
Node *node_compare(Graph *graph, Cond cond, Node *a, Node *b);
Node *node_not(Graph *graph, Node *condition);
// Either may be NULL, which is true.
Node *node_both(Graph *graph, Node *a, Node *b);
// A choice that matters only in its low `bits` bits; for 0, in all. This is where minimum, maximum
// and absolute value are found.
Node *node_select(Graph *graph, Node *condition, Node *a, Node *b, unsigned bits);

// A node like `model` with other arguments.
Node *node_rebuild(Graph *graph, const Node *model, Node *const args[3]);
// Drops the wraps that leave the low `bits` bits as they are.
Node *node_unwrapped(Node *node, unsigned bits);
// The bounds of a node of that kind whose arguments have these.
Bounds bounds_of_operation(NodeKind kind, Bounds a, Bounds b);
Bounds bounds_of_type(unsigned bits, bool is_signed);

static inline bool bounds_within(Bounds inner, Bounds outer) {
    return inner.low >= outer.low && inner.high <= outer.high && inner.low != INT64_MIN &&
           inner.high != INT64_MAX;
}

static inline Bounds bounds_meet(Bounds a, Bounds b) {
    return (Bounds){MAX(a.low, b.low), MIN(a.high, b.high)};
}

static inline Bounds bounds_join(Bounds a, Bounds b) {
    return (Bounds){MIN(a.low, b.low), MAX(a.high, b.high)};
}

static inline bool node_fits(const Node *node, unsigned bits, bool is_signed) {
    return bounds_within(node->bounds, bounds_of_type(bits, is_signed));
}

static inline bool node_is_number(const Node *node) {
    return node->kind == NODE_NUMBER;
}

static inline bool node_equals(const Node *node, int64_t number) {
    return node_is_number(node) && node->number == number;
}

// Whether it is `kind` of something and a number, which is then given.
static inline bool node_is_with(const Node *node, NodeKind kind, int64_t *number) {
    if (node->kind != kind || !node_is_number(node->args[1]))
        return false;
    *number = node->args[1]->number;
    return true;
}

// Whether it is its first argument times 2^shift.
static inline bool node_is_scaled(const Node *node, unsigned *shift) {
    int64_t factor;
    if (!node_is_with(node, NODE_MUL, &factor) || factor < 0 || !is_power_of_two((uint64_t)factor))
        return false;
    *shift = trailing_zeros((uint64_t)factor);
    return true;
}

static inline bool node_is_op(const Node *node, Op op) {
    return node->kind == NODE_OPERATION && node->op == op;
}

// Whether `b` is minus `a`.
static inline bool node_is_negation(const Node *a, const Node *b) {
    return b->kind == NODE_SUB &&
           ((node_equals(b->args[0], 0) && b->args[1] == a) ||
            (a->kind == NODE_SUB && a->args[0] == b->args[1] && a->args[1] == b->args[0]));
}
