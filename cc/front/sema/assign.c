// Assignment, compound assignment, ++ and -- (C17 6.5.16, 6.5.2.4, 6.5.3.1).
#include "cc/front/sema/warn.h"

static void report_read_only(Sema *sema, const Expr *place, const Expr *at) {
    const char *type = sema_type_text(sema, place->type);
    if (place->kind == EXPR_DECL && place->decl->name) {
        const char *name = place->decl->name->text;
        expr_error(sema, at, "cannot assign to '%s', which has the read-only type %s", name, type);
        sema_note(sema, place->decl->loc, "'%s' is declared here", name);
    } else if (place->kind == EXPR_MEMBER && (place->member->type->quals & QUAL_CONST)) {
        const char *name = place->member->name->text;
        expr_error(sema, at, "cannot assign to the read-only member '%s'", name);
        sema_note(sema, place->member->loc, "'%s' is declared here", name);
    } else {
        expr_error(sema, at, "cannot assign to a read-only location of type %s", type);
    }
}

bool expr_check_modifiable(Sema *sema, const Expr *place, SourceLoc loc) {
    const CType *type = place->type;
    Expr at = {.loc = loc, .range = place->range};
    if (expr_is_invalid(place))
        return false;
    if (!place->is_lvalue)
        expr_error(sema, &at, "expression is not assignable");
    else if (type->kind == CTYPE_ARRAY)
        expr_error(sema, &at, "cannot assign to an array (%s)", sema_type_text(sema, type));
    else if (!ctype_is_complete(type))
        expr_error(sema, &at, "cannot assign to the incomplete type %s",
                   sema_type_text(sema, type));
    else if (type->quals & QUAL_CONST)
        report_read_only(sema, place, &at);
    else if (type->tag && type->tag->has_const_member)
        expr_error(sema, &at, "cannot assign to %s, which has a read-only member",
                   sema_type_text(sema, type));
    else
        return true;
    return false;
}

static Expr *build_update(Sema *sema, ExprKind op, Expr *place, Expr *operand, bool is_postfix,
                          SourceLoc loc) {
    Expr *setup = NULL;
    operand = expr_value(sema, operand);
    if (!expr_check_modifiable(sema, place, loc) || expr_is_invalid(operand))
        return expr_invalid(sema, loc);
    bool is_atomic = place->type->quals & QUAL_ATOMIC;
    if (place->type->kind == CTYPE_VECTOR && (operand->has_effects || is_atomic) &&
        operand->type->kind != CTYPE_VOID)
        operand = expr_save(sema, operand, &setup);
    else if ((operand->has_effects || is_atomic) && ctype_is_scalar(operand->type))
        operand = expr_save(sema, expr_promote(sema, operand), &setup);

    Expr *old = expr_leaf(sema, EXPR_OLD, place->type->plain, place->loc);
    old->range = place->range;
    old->member = expr_bit_field(place);
    Expr *value = expr_binary(sema, op, old, operand, loc);
    value = expr_convert_for(sema, FOR_ASSIGNMENT, value, place->type);
    if (expr_is_invalid(value))
        return value;
    Expr *update = expr_node(sema, EXPR_UPDATE, place->type->plain, place, value);
    update->loc = loc;
    update->has_effects = true;
    update->is_postfix = is_postfix;
    return expr_sequence(sema, setup, update);
}

static Expr *build_assignment(Sema *sema, Expr *place, Expr *value, SourceLoc loc) {
    if (!expr_check_modifiable(sema, place, loc))
        return expr_invalid(sema, loc);
    value = expr_convert_for(sema, FOR_ASSIGNMENT, value, place->type);
    if (expr_is_invalid(value))
        return value;
    if (expr_bit_field(place))
        warn_bit_field_value(sema, value, place->member);
    return expr_store(sema, place, value);
}

Expr *expr_assign(Sema *sema, ExprKind op, Expr *place, Expr *value, SourceLoc loc) {
    SourceRange range = {place->range.first, value->range.last};
    Expr *result = op == EXPR_ASSIGN ? build_assignment(sema, place, value, loc)
                                     : build_update(sema, op, place, value, false, loc);
    return expr_located(result, loc, range.first, range.last);
}

Expr *expr_increment(Sema *sema, ExprKind op, Expr *place, bool is_postfix, SourceLoc loc) {
    if (place->is_lvalue && ctype_is_record(place->type))
        return expr_error(sema, place, "cannot %s a value of type %s",
                          op == EXPR_ADD ? "increment" : "decrement",
                          sema_type_text(sema, place->type));
    Expr *one = expr_integer(sema, sema_basic(sema, CTYPE_INT), 1, loc);
    Expr *update = build_update(sema, op, place, one, is_postfix, loc);
    return expr_located(update, loc, is_postfix ? place->range.first : loc,
                        is_postfix ? loc : place->range.last);
}
