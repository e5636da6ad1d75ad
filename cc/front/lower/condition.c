// Comparisons and the logical operators. Where a condition decides a branch, its parts branch
// straight to the targets and no truth value is made. A constant part leaves the other way dead.
#include "cc/front/lower/lowering.h"

static Value *truth_constant(Lowering *l, bool truth) {
    return const_bits(l->func, TYPE_I1, truth);
}

static Value *scalar_truth(Lowering *l, Value *value, const CType *type) {
    const Inst *widening = value_match(value, OP_ZEXT);
    if (widening && inst_arg(widening, 0)->type == TYPE_I1)
        return inst_arg(widening, 0);
    return build_relation(l, EXPR_NE, type, value, const_bits(l->func, value->type, 0));
}

Value *operand_truth(Lowering *l, Operand operand, const CType *type) {
    if (type->kind != CTYPE_COMPLEX)
        return scalar_truth(l, operand.value, type);
    Value *real = scalar_truth(l, operand.value, type->base);
    return build_binary(&l->b, OP_OR, real, scalar_truth(l, operand.imaginary, type->base));
}

static Value *lower_comparison(Lowering *l, const Expr *expr) {
    const CType *type = expr->a->type;
    Operand x = lower_expr(l, expr->a), y = lower_expr(l, expr->b);
    l->b.loc = expr->loc;
    if (type->kind != CTYPE_COMPLEX)
        return build_relation(l, expr->kind, type, x.value, y.value);
    Value *real = build_relation(l, expr->kind, type->base, x.value, y.value);
    Value *imaginary = build_relation(l, expr->kind, type->base, x.imaginary, y.imaginary);
    return build_binary(&l->b, expr->kind == EXPR_EQ ? OP_AND : OP_OR, real, imaginary);
}

// If only one way is live there is no join, so a constant stays a constant.
static Value *lower_logical(Lowering *l, const Expr *expr) {
    bool is_and = expr->kind == EXPR_AND;
    Block *second = flow_new_block(l), *decided = flow_new_block(l);
    lower_branch(l, expr->a, is_and ? second : decided, is_and ? decided : second);
    if (second->preds.count == 0) {
        flow_into(l, decided);
        return truth_constant(l, !is_and);
    }
    flow_into(l, second);
    Value *truth = lower_truth(l, expr->b);
    if (decided->preds.count == 0)
        return truth;
    Block *join = flow_new_block(l);
    flow_jump_with(l, join, scalar_operand(truth));
    flow_into(l, decided);
    flow_jump_with(l, join, scalar_operand(truth_constant(l, !is_and)));
    flow_into(l, join);
    return block_add_param(join, TYPE_I1);
}

Value *lower_truth(Lowering *l, const Expr *condition) {
    if (condition->kind >= EXPR_EQ && condition->kind <= EXPR_GE)
        return lower_comparison(l, condition);
    if (condition->kind == EXPR_AND || condition->kind == EXPR_OR)
        return lower_logical(l, condition);
    if (condition->kind != EXPR_NOT)
        return operand_truth(l, lower_expr(l, condition), condition->type);
    Value *truth = lower_truth(l, condition->a);
    return value_is_number(truth) ? truth_constant(l, !truth->bits)
                                  : build_with_int(&l->b, OP_XOR, truth, 1);
}

typedef struct {
    Block *if_true, *if_false;
    EdgeHint hint; // for the way to `if_true`
} Fork;

static Fork reversed(Fork fork) {
    EdgeHint opposite = fork.hint == HINT_LIKELY ? HINT_UNLIKELY : HINT_LIKELY;
    return (Fork){fork.if_false, fork.if_true, fork.hint == HINT_NONE ? HINT_NONE : opposite};
}

static bool is_zero(const Expr *expr) {
    return expr->kind == EXPR_INT && expr->bits == 0;
}

static bool keeps_truth(const Expr *conversion) {
    const CType *from = conversion->a->type, *to = conversion->type;
    return ctype_is_bool(to) ||
           (ctype_is_integer(from) && ctype_is_integer(to) && ctype_size(from) <= ctype_size(to));
}

static void branch(Lowering *l, const Expr *expr, Fork fork);

// If `a && b` is likely then so is `a`; if it is unlikely, that says nothing of `a`.
static void branch_on_logical(Lowering *l, const Expr *expr, Fork fork) {
    Block *second = flow_new_block(l);
    Fork first = fork;
    *(expr->kind == EXPR_AND ? &first.if_true : &first.if_false) = second;
    if (fork.hint != (expr->kind == EXPR_AND ? HINT_LIKELY : HINT_UNLIKELY))
        first.hint = HINT_NONE;
    branch(l, expr->a, first);
    flow_into(l, second);
    branch(l, expr->b, fork);
}

static void branch_on_conditional(Lowering *l, const Expr *expr, Fork fork) {
    Block *then = flow_new_block(l), *otherwise = flow_new_block(l);
    lower_branch(l, expr->a, then, otherwise);
    flow_into(l, then);
    branch(l, expr->b, fork);
    flow_into(l, otherwise);
    branch(l, expr->c, fork);
}

// The operand that alone decides `expr`, or NULL. Turns or hints the fork to suit it.
static const Expr *inner_condition(const Expr *expr, Fork *fork) {
    switch (expr->kind) {
    case EXPR_NOT: *fork = reversed(*fork); return expr->a;
    case EXPR_CONVERT: return keeps_truth(expr) ? expr->a : NULL;
    case EXPR_EQ:
    case EXPR_NE:
        if (!is_zero(expr->b))
            return NULL;
        if (expr->kind == EXPR_EQ)
            *fork = reversed(*fork);
        return expr->a;
    case EXPR_BUILTIN:
        if (expr->call->builtin != BUILTIN_EXPECT || expr->call->args[1]->kind != EXPR_INT)
            return NULL;
        fork->hint = is_zero(expr->call->args[1]) ? HINT_UNLIKELY : HINT_LIKELY;
        return expr->call->args[0];
    default: return NULL;
    }
}

static void branch(Lowering *l, const Expr *expr, Fork fork) {
    if (!is_reachable(l))
        return;
    for (const Expr *inner; (inner = inner_condition(expr, &fork));)
        expr = inner;
    if (expr->kind == EXPR_AND || expr->kind == EXPR_OR) {
        branch_on_logical(l, expr, fork);
    } else if (expr->kind == EXPR_CONDITIONAL) {
        branch_on_conditional(l, expr, fork);
    } else if (expr->kind == EXPR_COMMA) {
        lower_discarded(l, expr->a);
        branch(l, expr->b, fork);
    } else {
        flow_branch(l, lower_truth(l, expr), fork.if_true, fork.if_false, fork.hint);
    }
}

void lower_branch(Lowering *l, const Expr *condition, Block *if_true, Block *if_false) {
    branch(l, condition, (Fork){if_true, if_false, HINT_NONE});
}

// A struct goes to `copy`, and any other value along the edge.
static void lower_arm(Lowering *l, const Expr *arm, Block *start, Block *join, Place copy) {
    flow_into(l, start);
    Operand operand = {0};
    if (copy.address)
        lower_into(l, copy, arm);
    else
        operand = lower_expr(l, arm);
    flow_jump_with(l, join, operand);
}

Operand lower_conditional(Lowering *l, const Expr *expr) {
    const CType *type = expr->type;
    Block *then = flow_new_block(l), *otherwise = flow_new_block(l);
    lower_branch(l, expr->a, then, otherwise);
    if (then->preds.count == 0 || otherwise->preds.count == 0) {
        bool is_true = then->preds.count > 0;
        flow_into(l, is_true ? then : otherwise);
        return lower_expr(l, is_true ? expr->b : expr->c);
    }

    Block *join = flow_new_block(l);
    Place copy = stays_in_memory(type) ? temporary_place(l, type) : (Place){0};
    Operand result = {copy.address, NULL, copy.align};
    if (type->kind == CTYPE_COMPLEX) {
        result.value = block_add_param(join, ir_type(type->base));
        result.imaginary = block_add_param(join, ir_type(type->base));
    } else if (has_one_value(type)) {
        result.value = block_add_param(join, ir_type(type));
    }
    lower_arm(l, expr->b, then, join, copy);
    lower_arm(l, expr->c, otherwise, join, copy);
    flow_into(l, join);
    return result;
}
