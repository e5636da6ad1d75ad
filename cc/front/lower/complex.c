// Complex arithmetic on pairs of values, with the results that GCC gives. Float products and
// quotients follow C17 Annex G, through the run time; with fast math they are worked out in line.
#include "cc/front/lower/lowering.h"

Operand convert_complex(Lowering *l, Operand operand, const CType *from, const CType *to) {
    const CType *source = from->kind == CTYPE_COMPLEX ? from->base : from;
    const CType *target = to->kind == CTYPE_COMPLEX ? to->base : to;
    Operand result = scalar_operand(convert_scalar(l, operand.value, source, target));
    if (to->kind == CTYPE_COMPLEX)
        result.imaginary = operand.imaginary ? convert_scalar(l, operand.imaginary, source, target)
                                             : const_bits(l->func, ir_type(target), 0);
    return result;
}

// x1 * y1 plus or minus x2 * y2.
static Value *combine_products(Lowering *l, const CType *part, Value *x1, Value *y1, ExprKind kind,
                               Value *x2, Value *y2) {
    Value *first = build_arithmetic(l, EXPR_MUL, part, x1, y1);
    return build_arithmetic(l, kind, part, first, build_arithmetic(l, EXPR_MUL, part, x2, y2));
}

static Operand plain_product(Lowering *l, const CType *part, Operand x, Operand y) {
    Value *real = combine_products(l, part, x.value, y.value, EXPR_SUB, x.imaginary, y.imaginary);
    Value *imaginary =
        combine_products(l, part, x.value, y.imaginary, EXPR_ADD, x.imaginary, y.value);
    return (Operand){real, imaginary, 0};
}

// Applies a real operand to both parts.
static Operand scale(Lowering *l, ExprKind kind, const CType *part, Operand x, Value *y) {
    Value *real = build_arithmetic(l, kind, part, x.value, y);
    return (Operand){real, build_arithmetic(l, kind, part, x.imaginary, y), 0};
}

static Operand plain_quotient(Lowering *l, const CType *part, Operand x, Operand y) {
    Value *norm = combine_products(l, part, y.value, y.value, EXPR_ADD, y.imaginary, y.imaginary);
    Operand conjugate = {y.value, build_negation(l, part, y.imaginary), 0};
    return scale(l, EXPR_DIV, part, plain_product(l, part, x, conjugate), norm);
}

static Value *magnitude(Lowering *l, const CType *part, Value *x) {
    return ctype_is_signed(part) ? build_unary(&l->b, OP_ABS, x) : x;
}

// Smith's method, which divides through by the divisor's larger part. GCC applies it to integers,
// where it decides how the result is rounded.
static Operand integer_quotient(Lowering *l, const CType *part, Operand x, Operand y) {
    Builder *b = &l->b;
    Value *real_size = magnitude(l, part, y.value);
    Value *swap = build_relation(l, EXPR_LT, part, real_size, magnitude(l, part, y.imaginary));
    Value *large = build_select(b, swap, y.imaginary, y.value);
    Value *small = build_select(b, swap, y.value, y.imaginary);
    Value *first = build_select(b, swap, x.imaginary, x.value);
    Value *second = build_select(b, swap, x.value, x.imaginary);
    Value *ratio = build_arithmetic(l, EXPR_DIV, part, small, large);
    Value *divisor = build_binary(b, OP_ADD, build_binary(b, OP_MUL, small, ratio), large);
    Value *real = build_binary(b, OP_ADD, build_binary(b, OP_MUL, second, ratio), first);
    Value *imaginary = build_binary(b, OP_SUB, second, build_binary(b, OP_MUL, first, ratio));
    Value *negated = build_binary(b, OP_SUB, const_int(l->func, imaginary->type, 0), imaginary);
    Operand dividend = {real, build_select(b, swap, negated, imaginary), 0};
    return scale(l, EXPR_DIV, part, dividend, divisor);
}

static Operand call_helper(Lowering *l, ExprKind kind, const CType *type, Operand x, Operand y) {
    const CType *part = type->base;
    bool is_single = ir_type(part) == TYPE_F32;
    const char *name = kind == EXPR_MUL ? (is_single ? "__mulsc3" : "__muldc3")
                                        : (is_single ? "__divsc3" : "__divdc3");
    Argument args[] = {{part, scalar_operand(x.value)},
                       {part, scalar_operand(x.imaginary)},
                       {part, scalar_operand(y.value)},
                       {part, scalar_operand(y.imaginary)}};
    return call_runtime(l, name, type, args, COUNT_OF(args));
}

// Only a NaN in the plain product can hide an infinity that has to be recovered.
static Operand careful_product(Lowering *l, const CType *type, Operand x, Operand y) {
    Operand plain = plain_product(l, type->base, x, y);
    Block *recover = flow_new_block(l), *usual = flow_new_block(l), *join = flow_new_block(l);
    Value *has_nan = build_compare(&l->b, COND_FUNO, plain.value, plain.imaginary);
    flow_branch(l, has_nan, recover, usual, HINT_UNLIKELY);
    flow_into(l, recover);
    flow_jump_with(l, join, call_helper(l, EXPR_MUL, type, x, y));
    flow_into(l, usual);
    flow_jump_with(l, join, plain);
    flow_into(l, join);
    Value *real = block_add_param(join, plain.value->type);
    return (Operand){real, block_add_param(join, real->type), 0};
}

static Operand multiply_or_divide(Lowering *l, ExprKind kind, const CType *type, Operand x,
                                  Operand y) {
    const CType *part = type->base;
    if (!ctype_is_float(part))
        return kind == EXPR_MUL ? plain_product(l, part, x, y) : integer_quotient(l, part, x, y);
    if (ir_type(part) == TYPE_F16) {
        const CType *single = l->owner->tree->types.basic[CTYPE_FLOAT];
        CType wide = {.kind = CTYPE_COMPLEX, .base = single, .size = 2 * single->size};
        wide.own_align = single->own_align;
        x = convert_complex(l, x, type, &wide);
        y = convert_complex(l, y, type, &wide);
        return convert_complex(l, multiply_or_divide(l, kind, &wide, x, y), &wide, type);
    }
    const CodeOptions *options = &l->ctx->options;
    if (kind == EXPR_MUL)
        return options->finite_math ? plain_product(l, part, x, y) : careful_product(l, type, x, y);
    return options->finite_math && options->associative_math ? plain_quotient(l, part, x, y)
                                                             : call_helper(l, kind, type, x, y);
}

// A real operand has no imaginary part, which is not the same as one that is zero.
static Operand add_or_subtract(Lowering *l, ExprKind kind, const CType *part, Operand x,
                               Operand y) {
    Operand result = {build_arithmetic(l, kind, part, x.value, y.value), x.imaginary, 0};
    if (x.imaginary && y.imaginary)
        result.imaginary = build_arithmetic(l, kind, part, x.imaginary, y.imaginary);
    else if (y.imaginary)
        result.imaginary = kind == EXPR_ADD ? y.imaginary : build_negation(l, part, y.imaginary);
    return result;
}

Operand lower_complex_operator(Lowering *l, const Expr *expr) {
    const CType *part = expr->type->base;
    ExprKind kind = expr->kind;
    Operand x = lower_expr(l, expr->a);
    if (kind == EXPR_NEG || kind == EXPR_BIT_NOT) {
        Value *real = kind == EXPR_NEG ? build_negation(l, part, x.value) : x.value;
        return (Operand){real, build_negation(l, part, x.imaginary), 0};
    }
    Operand y = lower_expr(l, expr->b);
    l->b.loc = expr->loc;
    if (kind == EXPR_ADD || kind == EXPR_SUB)
        return add_or_subtract(l, kind, part, x, y);
    if (!y.imaginary)
        return scale(l, kind, part, x, y.value);
    if (!x.imaginary && kind == EXPR_MUL)
        return scale(l, kind, part, y, x.value);
    if (!x.imaginary)
        x.imaginary = const_bits(l->func, x.value->type, 0);
    return multiply_or_divide(l, kind, expr->type, x, y);
}
