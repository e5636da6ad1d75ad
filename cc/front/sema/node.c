// Makes expression nodes, keeps their summaries (effects, depth), and folds those on constants.
#include "cc/front/sema/arithmetic.h"
#include "cc/front/sema/decl.h"

Expr *expr_leaf(Sema *sema, ExprKind kind, const CType *type, SourceLoc loc) {
    Expr *expr = NEW(sema->arena, Expr);
    expr->kind = kind;
    expr->type = type;
    expr->loc = loc;
    expr->range = (SourceRange){loc, loc};
    return expr;
}

Expr *expr_invalid(Sema *sema, SourceLoc loc) {
    return expr_leaf(sema, EXPR_ERROR, sema_basic(sema, CTYPE_ERROR), loc);
}

Expr *expr_integer(Sema *sema, const CType *type, uint64_t bits, SourceLoc loc) {
    Expr *expr = expr_leaf(sema, EXPR_INT, type, loc);
    expr->bits = arithmetic_wrap(type, bits);
    return expr;
}

void expr_adopt(Sema *sema, Expr *parent, const Expr *child) {
    parent->has_effects |= child->has_effects;
    parent->has_label |= child->has_label;
    if (child->depth < parent->depth)
        return;
    parent->depth = (uint16_t)(child->depth + 1);
    uint32_t depth = sema->stmt_depth + parent->depth;
    sema->deepest = MAX(sema->deepest, depth);
    if (depth > MAX_EXPRESSION_DEPTH)
        limit_report(sema->diag, parent->loc, LIMIT_EXPRESSION_DEPTH);
}

Expr *expr_node(Sema *sema, ExprKind kind, const CType *type, Expr *a, Expr *b) {
    Expr *expr = expr_leaf(sema, kind, type, a->loc);
    expr->a = a;
    expr->b = b;
    expr->range = (SourceRange){a->range.first, (b ? b : a)->range.last};
    expr_adopt(sema, expr, a);
    if (b)
        expr_adopt(sema, expr, b);
    return expr;
}

Expr *expr_fold(Sema *sema, Expr *expr) {
    const Expr *a = expr->a, *b = expr->b;
    if (!expr_is_number(a) || (b && !expr_is_number(b)) || !ctype_is_scalar(expr->type) ||
        expr->type->kind == CTYPE_COMPLEX)
        return expr;
    CConstant value = {.bits = a->bits}, right = {.bits = b ? b->bits : 0};
    bool is_conversion = expr->kind == EXPR_CONVERT;
    FoldStatus status = is_conversion ? arithmetic_convert(a->type, expr->type, &value)
                                      : arithmetic_apply(expr, &value, &right);
    if (status == FOLD_NONE || status == FOLD_BAD_SHIFT)
        return expr;
    expr->has_overflowed = a->has_overflowed || (b && b->has_overflowed);
    if (status == FOLD_OVERFLOW && !is_conversion && !expr->has_overflowed && !sema->unevaluated) {
        expr->has_overflowed = true;
        expr_warning(sema, WARN_OVERFLOW, expr, "overflow in expression of type %s; result is %lld",
                     sema_type_text(sema, expr->type), (long long)value.bits);
    }
    expr->folded_from = (uint8_t)expr->kind;
    expr->kind = ctype_is_float(expr->type) ? EXPR_FLOAT : EXPR_INT;
    expr->is_folded = true;
    expr->depth = 0;
    expr->a = NULL;
    expr->bits = value.bits;
    expr->enum_type = is_conversion ? a->enum_type : NULL;
    return expr;
}

Expr *expr_located(Expr *expr, SourceLoc loc, SourceLoc first, SourceLoc last) {
    expr->loc = loc;
    expr->range = (SourceRange){first, last};
    return expr;
}

Expr *expr_of_decl(Sema *sema, Decl *decl, SourceLoc loc) {
    Expr *expr = expr_leaf(sema, EXPR_DECL, decl->type, loc);
    expr->decl = decl;
    expr->is_lvalue = decl->kind == DECL_VARIABLE;
    return expr;
}

Expr *expr_address_of(Sema *sema, Expr *place, const CType *pointer) {
    Decl *root = expr_root_variable(place);
    if (root)
        root->is_address_taken = true;
    return expr_node(sema, EXPR_ADDRESS, pointer, place, NULL);
}

Expr *expr_store(Sema *sema, Expr *place, Expr *value) {
    Expr *store = expr_node(sema, EXPR_ASSIGN, place->type->plain, place, value);
    store->has_effects = true;
    return store;
}

Expr *expr_sequence(Sema *sema, Expr *first, Expr *then) {
    if (!first || !then || expr_is_invalid(then))
        return then ? then : first;
    Expr *comma = expr_node(sema, EXPR_COMMA, then->type, first, then);
    comma->loc = then->loc;
    comma->range = then->range;
    return comma;
}

Expr *expr_save(Sema *sema, Expr *value, Expr **setup) {
    if (expr_is_number(value) || expr_is_invalid(value))
        return value;
    Decl *saved = decl_hidden(sema, STORAGE_AUTO, value->type, value->loc);
    Expr *place = expr_of_decl(sema, saved, value->loc);
    place->range = value->range;
    *setup = expr_sequence(sema, *setup, expr_store(sema, place, value));
    return expr_node(sema, EXPR_LOAD, value->type, place, NULL);
}

Expr *expr_size_of(Sema *sema, const CType *type, SourceLoc loc) {
    const CType *size_type = sema->types->size_type;
    if (!ctype_has_variable_size(type))
        return expr_integer(sema, size_type, ctype_size(type), loc);
    Expr *count = type->bound == ARRAY_VARIABLE
                      ? expr_value(sema, expr_of_decl(sema, type->length, loc))
                      : expr_integer(sema, size_type, type->count, loc);
    return expr_node(sema, EXPR_MUL, size_type, count, expr_size_of(sema, type->base, loc));
}

Decl *expr_root_variable(const Expr *place) {
    while (place->kind >= EXPR_MEMBER && place->kind <= EXPR_IMAG)
        place = place->a;
    return place->kind == EXPR_DECL || place->kind == EXPR_COMPOUND_LITERAL ? place->decl : NULL;
}

const Member *expr_bit_field(const Expr *expr) {
    for (;;) {
        switch (expr->kind) {
        case EXPR_MEMBER: return expr->member->is_bit_field ? expr->member : NULL;
        case EXPR_LOAD:
        case EXPR_ASSIGN:
        case EXPR_UPDATE: expr = expr->a; break;
        case EXPR_OLD: return expr->member;
        case EXPR_COMMA: expr = expr->b; break;
        case EXPR_STATEMENTS:
            if (!expr->block->result)
                return NULL;
            expr = expr->block->result;
            break;
        default: return NULL;
        }
    }
}

const Expr *expr_as_written(const Expr *expr) {
    while (expr->kind == EXPR_CONVERT && !expr->is_explicit)
        expr = expr->a;
    return expr;
}
