// Operations that vectors lack, written out in ones that they have.
#include "cc/vector/kernel.h"

#include "cc/ir/build.h"

static Node *masked(Graph *graph, Node *x, unsigned shift, uint64_t mask) {
    return node_with(graph, NODE_AND, node_with(graph, NODE_SHR, x, shift), (int64_t)mask);
}

// Neighbouring fields are added until each byte has its own count, and a product adds up those.
Node *node_popcount(Graph *graph, Node *x) {
    unsigned bits = node_fits(x, 8, false) ? 8 : node_fits(x, 16, false) ? 16 : 32;
    if (!node_fits(x, bits, false))
        return NULL;
    uint64_t each_byte = low_bits(bits) / 0xff;
    x = node_wrap(graph, node_binary(graph, NODE_SUB, x, masked(graph, x, 1, 0x55 * each_byte)),
                  bits, false);
    x = node_binary(graph, NODE_ADD, masked(graph, x, 0, 0x33 * each_byte),
                    masked(graph, x, 2, 0x33 * each_byte));
    x = masked(graph, node_binary(graph, NODE_ADD, x, node_with(graph, NODE_SHR, x, 4)), 0,
               0x0f * each_byte);
    x = node_wrap(graph, node_with(graph, NODE_MUL, x, (int64_t)each_byte), bits, false);
    return node_with(graph, NODE_SHR, x, bits - 8);
}

static Node *unsigned_invariant(Kernel *kernel, Value *value) {
    return node_wrap(kernel->graph, node_invariant(kernel->graph, value, range_full(32)), 32,
                     false);
}

static Node *high_product(Graph *graph, Node *a, Node *b) {
    return node_with(graph, NODE_SHR,
                     node_wrap(graph, node_binary(graph, NODE_MUL, a, b), 64, false), 32);
}

// With m = (2^32 - 1) / d, the high word of x * m is the quotient or one less. For an x of 16 bits,
// that of (x + 1) * m is exact.
static Node *divide_sizes(Kernel *kernel, Builder *b, Node *x, Value *size) {
    Graph *graph = kernel->graph;
    // The division may be under a condition that keeps zero from it.
    size = build_with_int(b, OP_UMAX, size, 1);
    Node *divisor = unsigned_invariant(kernel, size);
    Node *inverse = unsigned_invariant(
        kernel, build_binary(b, OP_UDIV, const_int(b->func, TYPE_I32, -1), size));
    if (node_fits(x, 16, false))
        return high_product(graph, node_with(graph, NODE_ADD, x, 1), inverse);
    Node *guess = high_product(graph, x, inverse);
    Node *rest = node_binary(graph, NODE_SUB, x, node_binary(graph, NODE_MUL, guess, divisor));
    Node *is_short = node_compare(graph, COND_SGE, node_wrap(graph, rest, 32, false), divisor);
    return node_select(graph, is_short, node_with(graph, NODE_ADD, guess, 1), guess, 0);
}

Node *kernel_divide_by_invariant(Kernel *kernel, Node *x, Node *divisor) {
    Graph *graph = kernel->graph;
    Node *dividend = node_abs(graph, x);
    if (divisor->kind != NODE_INVARIANT || divisor->value->type != TYPE_I32 ||
        !node_fits(dividend, 32, false))
        return NULL;
    Builder b = builder_at_end(kernel->loop->preheader);
    bool may_be_negative = divisor->bounds.low < 0;
    Value *size = may_be_negative ? build_unary(&b, OP_ABS, divisor->value) : divisor->value;
    Node *quotient = node_bounded(graph, divide_sizes(kernel, &b, dividend, size),
                                  (Bounds){0, dividend->bounds.high});
    Node *zero = node_number(graph, 0);
    quotient = node_select(graph, node_compare(graph, COND_SLT, x, zero),
                           node_binary(graph, NODE_SUB, zero, quotient), quotient, 0);
    if (!may_be_negative)
        return quotient;
    Value *sign = build_with_int(&b, OP_OR, build_with_int(&b, OP_ASHR, divisor->value, 31), 1);
    return node_binary(graph, NODE_MUL, quotient,
                       node_invariant(graph, sign, range_signed(-1, 1, 32)));
}
