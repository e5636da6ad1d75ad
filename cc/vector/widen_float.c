// Lowers the operations that keep their IR form: arithmetic on floats, conversions, and counts and
// swaps of bits. Products are fused into sums here, where their flags allow.
#include "cc/vector/widen.h"

static bool can_fuse(const Node *product, unsigned flags) {
    return product->must_fuse ||
           (node_is_op(product, OP_FMUL) && !product->is_shared && !product->is_invariant &&
            (product->flags & flags & FLAG_CONTRACT));
}

Value *widen_float_sum(Widener *w, Value *sum, Node *node, bool subtracts, unsigned flags) {
    if (!sum || !can_fuse(node, flags))
        return lanes_binary(w, subtracts ? OP_FSUB : OP_FADD, sum, widen_value(w, node));
    Value *a = widen_value(w, node->args[0]), *b = widen_value(w, node->args[1]);
    if (subtracts && splat_scalar(w, b))
        b = lanes_op(w, OP_FNEG, sum->type, b, NULL, NULL);
    else if (subtracts)
        a = lanes_op(w, OP_FNEG, sum->type, a, NULL, NULL);
    return lanes_op(w, OP_FMA, sum->type, a, b, sum);
}

static bool is_narrow_half(const Widener *w, const Node *node) {
    return node->type == TYPE_F16 && w->width == 32;
}

static Value *half_as_single(Widener *w, Node *node) {
    if (node->kind == NODE_INVARIANT)
        return lanes_splat(w, build_convert(&w->before, OP_FPEXT, TYPE_F32, node->value));
    return lanes_op(w, OP_FPEXT, type_vector(TYPE_F32, w->lanes), widen_value(w, node), NULL, NULL);
}

// Single precision has enough to spare that one operation, rounded twice, comes out the same.
static Value *widen_half_by_singles(Widener *w, Node *node) {
    Op op = node->op;
    Type singles = type_vector(TYPE_F32, w->lanes);
    Value *result = NULL;
    if (op == OP_SITOFP || op == OP_UITOFP) {
        result = lanes_op(w, OP_SITOFP, singles, widen_exact(w, node->args[0], true), NULL, NULL);
    } else if (op == OP_FADD || op == OP_FSUB || op == OP_FMUL) {
        result = half_as_single(w, node->args[0]);
        result = lanes_binary(w, op, result, half_as_single(w, node->args[1]));
    }
    return lanes_op(w, OP_FPTRUNC, type_vector(TYPE_F16, w->lanes), result, NULL, NULL);
}

static Value *widen_conversion(Widener *w, Node *node) {
    Node *from = node->args[0];
    Op op = node->op;
    Type result = node->type == TYPE_VOID ? w->ints : type_vector(node->type, w->lanes);
    unsigned float_bits = node->type == TYPE_VOID ? type_bits(from->type) : node->bits;
    if (!w->kernel->ctx->target->float_vectors || float_bits > 32 || type_bits(from->type) > 32)
        return widen_fail(w, "it computes in double precision, which vectors lack");
    if (op == OP_FPEXT || op == OP_FPTRUNC)
        return w->width == 32 ? lanes_op(w, op, result, widen_value(w, from), NULL, NULL) : NULL;
    if (is_narrow_half(w, from) && op != OP_BITCAST && node->bits <= w->width)
        return lanes_op(w, op, result, half_as_single(w, from), NULL, NULL);
    if (float_bits != w->width || (node->type == TYPE_VOID && node->bits > w->width))
        return widen_fail(w, TOO_WIDE);
    if (op == OP_SITOFP || op == OP_UITOFP) {
        bool is_signed = node_fits(from, w->width, true);
        return lanes_op(w, is_signed ? OP_SITOFP : OP_UITOFP, result,
                        widen_exact(w, from, is_signed), NULL, NULL);
    }
    return lanes_op(w, op, result, widen_value(w, from), NULL, NULL);
}

Value *widen_operation(Widener *w, Node *node) {
    Op op = node->op;
    Node *const *args = node->args;
    if (is_narrow_half(w, node) && op != OP_FPTRUNC)
        return widen_half_by_singles(w, node);
    if (op_table[op].shape == SHAPE_CONVERT)
        return widen_conversion(w, node);
    if (node->bits == 64 && node->type != TYPE_VOID)
        return widen_fail(w, "it computes in double precision, which vectors lack");
    if (op == OP_BSWAP && node->bits * 2 == w->width)
        return lanes_with(w, OP_LSHR,
                          lanes_op(w, op, w->ints, widen_low(w, args[0], node->bits), NULL, NULL),
                          node->bits);
    if (op == OP_CLZ && node->bits > w->width && node_fits(args[0], w->width, false))
        return lanes_with(w, OP_ADD, lanes_op(w, op, w->ints, widen_value(w, args[0]), NULL, NULL),
                          node->bits - w->width);
    if (node->bits != w->width)
        return widen_fail(w, TOO_WIDE);
    if ((op == OP_FADD || op == OP_FSUB) &&
        (can_fuse(args[1], node->flags) || !can_fuse(args[0], node->flags)))
        return widen_float_sum(w, widen_value(w, args[0]), args[1], op == OP_FSUB, node->flags);
    Type type = node->type == TYPE_VOID ? w->ints : type_vector(node->type, w->lanes);
    if (op == OP_FADD || (op == OP_FSUB && args[1]->is_invariant)) {
        Value *addend = widen_value(w, args[1]);
        return widen_float_sum(
            w, op == OP_FSUB ? lanes_op(w, OP_FNEG, type, addend, NULL, NULL) : addend, args[0],
            false, node->flags);
    }
    Value *values[4] = {NULL};
    uint32_t count = 0;
    for (; count < 3 && args[count]; count++)
        if (!(values[count] = widen_value(w, args[count])))
            return NULL;
    if (op_has(op, OP_IS_LANEWISE) || op == OP_SWAP_PAIRS)
        return lanes_op(w, op, type, values[0], values[1], values[2]);
    if (!w->kernel->ctx->target->float_vectors)
        return NULL;
    values[count] = const_int(w->func, TYPE_I32, node->number);
    return inst_result(build_op(&w->body, op, type, values, count + 1));
}
