// Floats that are clamped on their way to an integer. A choice by comparison is not in general the
// float unit's minimum or maximum, which differs for zeros and NaNs. But a conversion can't tell
// zeros apart, and is undefined for a NaN; and where the source turns a NaN into one of the limits,
// so does applying that limit first.
#include "cc/vector/kernel.h"

#include <math.h>

#include "cc/support/floats.h"

enum { MAX_DEPTH = 4 };

// `x`, held within limits that may be infinite.
typedef struct {
    Node *x;
    double low, high;
    double for_nan; // what becomes of a NaN
} Clamp;

typedef struct {
    Substitution substitution;
    Kernel *kernel;
} Lifter;

// NaN unless it is a constant.
static double constant_of(const Node *node) {
    return node->kind == NODE_INVARIANT && type_is_float(node->type) && value_is_number(node->value)
               ? float_from_bits(node->value->bits, node->bits)
               : NAN;
}

static Node *float_number(Kernel *kernel, Type type, double number) {
    return kernel_node(kernel, const_float(kernel->scev->func, type, number));
}

static bool is_inside(const Clamp *clamp, double number) {
    return clamp->low < number && number < clamp->high;
}

static bool holds(Cond cond, double a, double b) {
    return cond & (isnan(a) ? WHEN_UNORDERED
                   : a < b  ? WHEN_LESS
                   : a > b  ? WHEN_GREATER
                            : WHEN_EQUAL);
}

static Clamp clamp_of(Node *node, unsigned depth);

// Adds the limit of a choice that gives that constant on one side of it.
static bool read_choice(Node *node, unsigned depth, Clamp *clamp) {
    const Node *test = node->args[0];
    double limit = test->kind == NODE_COMPARE ? constant_of(test->args[1]) : NAN;
    bool limit_first = constant_of(node->args[1]) == limit;
    if (!limit_first && constant_of(node->args[2]) != limit)
        return false;
    Cond takes_limit = limit_first ? test->cond : cond_invert(test->cond);
    Clamp tested = clamp_of(test->args[0], depth);
    *clamp = clamp_of(node->args[limit_first ? 2 : 1], depth);
    if (tested.x != clamp->x || !is_inside(&tested, limit) || !is_inside(clamp, limit) ||
        !(takes_limit & WHEN_LESS) == !(takes_limit & WHEN_GREATER))
        return false;
    *(takes_limit & WHEN_LESS ? &clamp->low : &clamp->high) = limit;
    if (holds(takes_limit, tested.for_nan, limit))
        clamp->for_nan = limit;
    return true;
}

static bool read_extreme(Node *node, unsigned depth, Clamp *clamp) {
    double limit = constant_of(node->args[1]);
    bool is_min = node->op == OP_FMIN;
    *clamp = clamp_of(node->args[0], depth);
    if (!is_inside(clamp, limit))
        return false;
    *(is_min ? &clamp->high : &clamp->low) = limit;
    if (holds(is_min ? COND_FUGT : COND_FULT, clamp->for_nan, limit))
        clamp->for_nan = limit;
    return true;
}

static Clamp clamp_of(Node *node, unsigned depth) {
    Clamp clamp;
    bool is_extreme = node_is_op(node, OP_FMIN) || node_is_op(node, OP_FMAX);
    if (depth > 0 &&
        (node->kind == NODE_SELECT ? read_choice(node, depth - 1, &clamp)
                                   : is_extreme && read_extreme(node, depth - 1, &clamp)))
        return clamp;
    return (Clamp){node, -INFINITY, INFINITY, NAN};
}

static Node *apply_limits(Kernel *kernel, Node *x, const Clamp *clamp, double scale) {
    for (unsigned i = 0; i < 2; i++) {
        bool is_high = (i == 0) == (clamp->for_nan == clamp->high);
        double limit = is_high ? clamp->high : clamp->low;
        if (!isinf(limit))
            x = node_float(kernel->graph, is_high ? OP_FMIN : OP_FMAX, 0, x,
                           float_number(kernel, x->type, limit / scale), NULL);
    }
    return x;
}

// A power of two that the conversion itself can apply, if the limits are put before it; else 1.
static double movable_scale(const Clamp *clamp) {
    int exponent;
    double scale = node_is_op(clamp->x, OP_FMUL) ? constant_of(clamp->x->args[1]) : 1;
    bool limits_stay_exact =
        (clamp->low == 0 || fabs(clamp->low) >= 1) && (clamp->high == 0 || fabs(clamp->high) >= 1);
    return clamp->x->type == TYPE_F32 && limits_stay_exact && scale > 1 && scale <= 0x1p32 &&
                   frexp(scale, &exponent) == 0.5
               ? scale
               : 1;
}

// Whether it passes a NaN on, and makes no more of a zero's sign than another zero's.
static bool is_transparent(const Node *node) {
    Op op = node->kind == NODE_OPERATION ? node->op : OP_NONE;
    return op == OP_FROUND || op == OP_FNEAREST || op == OP_FFLOOR || op == OP_FCEIL ||
           ((op == OP_FMUL || op == OP_FADD || op == OP_FSUB) && node->args[1]->is_invariant);
}

// Something that converts to the same integer.
static Node *lift_converted(Kernel *kernel, Node *node, unsigned depth) {
    if (depth < MAX_DEPTH && is_transparent(node)) {
        Node *args[3] = {lift_converted(kernel, node->args[0], depth + 1), node->args[1], NULL};
        return node_rebuild(kernel->graph, node, args);
    }
    Clamp clamp = clamp_of(node, MAX_DEPTH);
    if (!isnan(clamp.for_nan) && clamp.for_nan != clamp.low && clamp.for_nan != clamp.high)
        return node;
    double scale = depth == 0 && clamp.x != node ? movable_scale(&clamp) : 1;
    if (scale == 1)
        return apply_limits(kernel, clamp.x, &clamp, 1);
    return node_float(kernel->graph, OP_FMUL, 0,
                      apply_limits(kernel, clamp.x->args[0], &clamp, scale), clamp.x->args[1],
                      NULL);
}

static bool is_conversion(const Node *node) {
    return node_is_op(node, OP_FPTOSI) || node_is_op(node, OP_FPTOUI);
}

// `x > 127.0f ? 127 : (int)x` is the conversion of a choice of floats. Gives that choice, or NULL.
static Node *as_float_choice(Kernel *kernel, Node *node, Node **conversion, unsigned depth) {
    if (is_conversion(node))
        return (*conversion = node)->args[0];
    Node *test = node->args[0];
    if (node->kind != NODE_SELECT || test->kind != NODE_COMPARE || depth == 0)
        return NULL;
    unsigned side = node_is_number(node->args[1]) ? 1 : 2;
    Node *sides[3] = {test, test->args[1], test->args[1]};
    const Node *number = node->args[side];
    if (!node_is_number(number) || trunc(constant_of(test->args[1])) != (double)number->number)
        return NULL;
    sides[3 - side] = as_float_choice(kernel, node->args[3 - side], conversion, depth - 1);
    if (!sides[3 - side] || sides[3 - side]->type != test->args[1]->type ||
        !bounds_within(number->bounds, (*conversion)->bounds) ||
        !node_fits(number, (*conversion)->bits, (*conversion)->op == OP_FPTOSI))
        return NULL;
    return node_select(kernel->graph, test, sides[1], sides[2], 0);
}

static Node *lift_conversion(Substitution *substitution, Node *node) {
    Kernel *kernel = ((Lifter *)substitution)->kernel;
    Node *conversion = NULL;
    Node *from = node->type == TYPE_VOID ? as_float_choice(kernel, node, &conversion, 2) : NULL;
    Node *lifted = from ? lift_converted(kernel, from, 0) : NULL;
    return lifted == from ? NULL
                          : node_rebuild(kernel->graph, conversion, (Node *[]){lifted, NULL, NULL});
}

void kernel_lift_float_clamps(Kernel *kernel) {
    Lifter lifter = {{kernel->graph, lift_conversion, {0}}, kernel};
    kernel_substitute(kernel, &lifter.substitution);
}
