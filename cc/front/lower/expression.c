// The walk over expressions, and assignment.
#include "cc/front/lower/lowering.h"

static bool is_atomic(const Expr *place) {
    return (ctype_quals(place->type) & QUAL_ATOMIC) != 0;
}

static Operand lower_load(Lowering *l, const Expr *expr) {
    Place place = lower_place(l, expr->a);
    l->b.loc = expr->loc;
    return is_atomic(expr->a) ? load_atomic(l, place, expr->type)
                              : load_place(l, place, expr->type);
}

// The variable behind `(struct S){...}` as a value, or NULL.
static const Decl *copied_literal(const Expr *expr) {
    if (expr->kind != EXPR_LOAD || expr->a->kind != EXPR_COMPOUND_LITERAL)
        return NULL;
    const Decl *decl = expr->a->decl;
    return ctype_is_record(decl->type) && decl->init && !decl->is_address_taken ? decl : NULL;
}

void lower_into(Lowering *l, Place place, const Expr *expr) {
    const Decl *literal = place.is_volatile ? NULL : copied_literal(expr);
    if (literal) {
        lower_initialiser(l, place, literal->type, literal->init);
        return;
    }
    bool may_be_in_place = ctype_is_record(expr->type) && expr->kind == EXPR_CALL;
    Operand operand = may_be_in_place ? lower_call(l, expr, &place) : lower_expr(l, expr);
    if (!may_be_in_place || operand.value != place.address)
        store_place(l, place, expr->type, operand);
}

// The value of a struct's assignment stays where it came from, though it is no longer that
// object's.
static bool is_assigned_value(const Expr *expr) {
    if (expr->kind == EXPR_COMMA)
        return is_assigned_value(expr->b);
    if (expr->kind == EXPR_CONDITIONAL)
        return is_assigned_value(expr->b) || is_assigned_value(expr->c);
    return expr->kind == EXPR_ASSIGN;
}

Operand lower_lasting(Lowering *l, const Expr *expr) {
    Operand operand = lower_expr(l, expr);
    if (!ctype_is_record(expr->type) || !is_assigned_value(expr))
        return operand;
    return copy_to_temporary(l, operand_place(l, operand, expr->type), expr->type);
}

// Whether a struct can be built where it is to go. A callee may write its result before it has read
// all else, so it must have no other way to the object, nor leave it half done by `longjmp`.
static bool can_assign_in_place(const Lowering *l, const Expr *target, const Expr *source) {
    if (!ctype_is_record(source->type) ||
        (ctype_quals(target->type) & (QUAL_ATOMIC | QUAL_VOLATILE)))
        return false;
    const Decl *literal = copied_literal(source);
    if (literal)
        return !source->type->tag->has_volatile_member && initialiser_is_constant(literal->init);
    return source->kind == EXPR_CALL && target->kind == EXPR_DECL &&
           target->decl->storage == STORAGE_AUTO && !target->decl->is_address_taken &&
           !l->func->calls_returns_twice;
}

// The right side goes first, so that the address need not live across its calls.
static Operand lower_assignment(Lowering *l, const Expr *expr) {
    if (can_assign_in_place(l, expr->a, expr->b)) {
        Place place = lower_place(l, expr->a);
        lower_into(l, place, expr->b);
        return (Operand){place.address, NULL, place.align};
    }
    Operand operand = expr->a->has_effects ? lower_lasting(l, expr->b) : lower_expr(l, expr->b);
    Place place = lower_place(l, expr->a);
    l->b.loc = expr->loc;
    if (!is_atomic(expr->a))
        return store_place(l, place, expr->b->type, operand);
    store_atomic(l, place, expr->b->type, operand);
    return operand;
}

Operand lower_updated_value(Lowering *l, const Expr *update, Operand old) {
    Operand outer = l->old;
    l->old = old;
    Operand updated = lower_expr(l, update->b);
    l->old = outer;
    l->b.loc = update->loc;
    return updated;
}

static Operand lower_update(Lowering *l, const Expr *expr) {
    Place place = lower_place(l, expr->a);
    l->b.loc = expr->loc;
    if (is_atomic(expr->a))
        return lower_atomic_update(l, place, expr);
    Operand old = load_place(l, place, expr->b->type);
    Operand stored = store_place(l, place, expr->b->type, lower_updated_value(l, expr, old));
    return expr->is_postfix ? old : stored;
}

static Operand lower_conversion(Lowering *l, const Expr *expr) {
    const CType *from = expr->a->type, *to = expr->type;
    if (to->kind == CTYPE_VOID) {
        lower_discarded(l, expr->a);
        return (Operand){0};
    }
    if (ctype_is_bool(to))
        return scalar_operand(resize_integer(l, lower_truth(l, expr->a), TYPE_I8, false));
    Operand operand = lower_expr(l, expr->a);
    l->b.loc = expr->loc;
    if (ctype_is_record(to))
        return operand;
    if (from->kind == CTYPE_COMPLEX || to->kind == CTYPE_COMPLEX)
        return convert_complex(l, operand, from, to);
    return scalar_operand(convert_scalar(l, operand.value, from, to));
}

static Operand lower_operator(Lowering *l, const Expr *expr) {
    if (expr->type->kind == CTYPE_COMPLEX)
        return lower_complex_operator(l, expr);
    Value *x = lower_scalar(l, expr->a);
    Value *y = expr->kind >= EXPR_ADD ? lower_scalar(l, expr->b) : NULL;
    l->b.loc = expr->loc;
    if (expr->kind == EXPR_NEG)
        return scalar_operand(build_negation(l, expr->type, x));
    if (expr->kind == EXPR_BIT_NOT)
        return scalar_operand(build_with_int(&l->b, OP_XOR, x, -1));
    return scalar_operand(build_arithmetic(l, expr->kind, expr->type, x, y));
}

// What gives one IR value whatever its operands are.
static Value *lower_simple(Lowering *l, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_INT:
    case EXPR_FLOAT: return const_bits(l->func, ir_type(expr->type), expr->bits);
    case EXPR_LABEL_ADDRESS:
        return const_block(l->owner->globals[l->decl->id].label_entries[expr->label->id]);
    case EXPR_ADDRESS: return lower_place(l, expr->a).address;
    case EXPR_BIT_CAST:
        return value_from_bits(l, value_to_bits(l, lower_scalar(l, expr->a)), ir_type(expr->type));
    case EXPR_PTR_ADD:
    case EXPR_PTR_SUB: return lower_pointer_step(l, lower_scalar(l, expr->a), expr);
    case EXPR_PTR_DIFF: return lower_pointer_difference(l, expr);
    case EXPR_NOT:
    case EXPR_EQ:
    case EXPR_NE:
    case EXPR_LT:
    case EXPR_LE:
    case EXPR_GT:
    case EXPR_GE:
    case EXPR_AND:
    case EXPR_OR: return resize_integer(l, lower_truth(l, expr), ir_type(expr->type), false);
    default: UNREACHABLE();
    }
}

Operand lower_expr(Lowering *l, const Expr *expr) {
    l->b.loc = expr->loc;
    if (is_vector_operator(expr))
        return lower_vector_operator(l, expr);
    switch (expr->kind) {
    case EXPR_LOAD: return lower_load(l, expr);
    case EXPR_CONVERT: return lower_conversion(l, expr);
    case EXPR_COMPLEX: {
        Value *real = lower_scalar(l, expr->a);
        return (Operand){real, lower_scalar(l, expr->b), 0};
    }
    case EXPR_NEG:
    case EXPR_BIT_NOT:
    case EXPR_ADD:
    case EXPR_SUB:
    case EXPR_MUL:
    case EXPR_DIV:
    case EXPR_REM:
    case EXPR_BIT_AND:
    case EXPR_BIT_OR:
    case EXPR_BIT_XOR:
    case EXPR_SHL:
    case EXPR_SHR: return lower_operator(l, expr);
    case EXPR_CONDITIONAL: return lower_conditional(l, expr);
    case EXPR_COMMA: lower_discarded(l, expr->a); return lower_expr(l, expr->b);
    case EXPR_ASSIGN: return lower_assignment(l, expr);
    case EXPR_UPDATE: return lower_update(l, expr);
    case EXPR_OLD: return l->old;
    case EXPR_CALL: {
        Value *result = lower_library_call(l, expr);
        return result ? scalar_operand(result) : lower_call(l, expr, NULL);
    }
    case EXPR_BUILTIN: return lower_builtin(l, expr);
    case EXPR_STATEMENTS: {
        Operand result = lower_block(l, expr->block);
        return expr->type->kind == CTYPE_VOID ? (Operand){0} : result;
    }
    default:
        if (!expr_is_place(expr))
            return scalar_operand(lower_simple(l, expr));
        lower_place(l, expr); // an array or void, which can only be discarded
        return (Operand){0};
    }
}

void lower_discarded(Lowering *l, const Expr *expr) {
    if (expr->kind != EXPR_AND && expr->kind != EXPR_OR) {
        lower_expr(l, expr);
        return;
    }
    Block *second = flow_new_block(l), *done = flow_new_block(l);
    bool is_and = expr->kind == EXPR_AND;
    lower_branch(l, expr->a, is_and ? second : done, is_and ? done : second);
    flow_into(l, second);
    lower_discarded(l, expr->b);
    flow_into(l, done);
}
