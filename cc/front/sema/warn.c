// Warnings that need only a look at one declaration or expression. Where GCC's rule is subtle,
// the rule here is narrower, so that a build with -Werror that GCC accepts is accepted.
#include "cc/front/sema/warn.h"

#include <string.h>

#include "cc/front/sema/arithmetic.h"

// ---- Declarations ----

static bool may_go_unused(const Decl *decl) {
    const CType *type = decl->type;
    return (decl->attrs & (ATTR_UNUSED | ATTR_USED | ATTR_CONSTRUCTOR | ATTR_DESTRUCTOR)) ||
           type->kind == CTYPE_ERROR || type->is_maybe_unused ||
           (type->tag && type->tag->is_maybe_unused);
}

void warn_unused_local(Sema *sema, const Decl *decl) {
    if (decl->kind != DECL_VARIABLE || decl->linkage != C_LINKAGE_NONE || decl->reads > 0 ||
        may_go_unused(decl) || sema->function.has_skipped_text ||
        sema->diag->error_count != sema->function.errors_before)
        return;
    if (decl->is_parameter && sema->function.decl && (sema->function.decl->attrs & ATTR_NAKED))
        return;
    const char *name = decl->name->text;
    if (decl->is_parameter && !decl->is_referenced)
        sema_warning(sema, WARN_UNUSED_PARAMETER, decl->loc, "unused parameter '%s'", name);
    else if (!decl->is_referenced)
        sema_warning(sema, WARN_UNUSED_VARIABLE, decl->loc, "unused variable '%s'", name);
    else if (!decl->is_parameter)
        sema_warning(sema, WARN_UNUSED_BUT_SET_VARIABLE, decl->loc,
                     "variable '%s' is set but never read", name);
}

static bool is_in_main_file(const Sema *sema, SourceLoc loc) {
    const SourceManager *sources = sema->diag->sources;
    return source_inclusion(sources, source_call_site(sources, loc))->included_at == 0;
}

void warn_unused_global(Sema *sema, const Decl *decl) {
    const char *name = decl->name->text;
    unsigned quals = ctype_quals(decl->type);
    if (decl->attrs & ATTR_WEAKREF)
        return;
    if (decl->is_referenced && !decl->is_defined)
        sema_warning(sema, WARN_NONCONFORMING, decl->loc, "'%s' is used but never defined", name);
    if (decl->is_referenced || decl->is_inline || may_go_unused(decl) || decl->extras->alias)
        return;
    if (decl->kind == DECL_FUNCTION)
        sema_warning(sema, WARN_UNUSED_FUNCTION, decl->loc,
                     decl->body ? "unused function '%s'" : "'%s' is static but never defined",
                     name);
    else if (!(quals & QUAL_VOLATILE) && !(quals & QUAL_CONST))
        sema_warning(sema, WARN_UNUSED_VARIABLE, decl->loc, "unused variable '%s'", name);
    else if (!(quals & QUAL_VOLATILE) && is_in_main_file(sema, decl->loc) &&
             diag_enabled(sema->diag, WARN_UNUSED_VARIABLE, decl->loc))
        sema_warning(sema, WARN_UNUSED_CONST_VARIABLE, decl->loc, "unused constant '%s'", name);
}

void warn_definition(Sema *sema, const Decl *function, bool had_prototype, bool is_prototype) {
    const char *name = function->name->text;
    if (!is_prototype) {
        sema_warning(sema, WARN_OLD_STYLE_DEFINITION, function->loc, "old-style definition of '%s'",
                     name);
        if (!had_prototype)
            sema_warning(sema, WARN_STRICT_PROTOTYPES, function->loc,
                         "this definition of '%s' is not a prototype", name);
    }
    if (!had_prototype && function->linkage == C_LINKAGE_EXTERNAL && !function->is_inline &&
        strcmp(name, "main") != 0)
        sema_warning(sema, WARN_MISSING_PROTOTYPES, function->loc, "no previous prototype for '%s'",
                     name);
}

void warn_shadow(Sema *sema, const Decl *decl) {
    const Binding *outer = scope_find(sema, decl->name);
    if (!outer || outer->depth == sema->scope->depth ||
        (outer->decl->kind == DECL_FUNCTION && decl->kind == DECL_VARIABLE))
        return;
    if (sema_warning(sema, WARN_SHADOW, decl->loc, "'%s' shadows an earlier declaration",
                     decl->name->text))
        sema_note(sema, outer->loc, "which is here");
}

void warn_deprecated(Sema *sema, const Decl *decl, SourceLoc loc) {
    const char *reason = decl->extras->deprecation, *name = decl->name->text;
    if (decl->attrs & ATTR_UNAVAILABLE)
        sema_error(sema, loc, "'%s' is unavailable%s%s", name, reason ? ": " : "",
                   reason ? reason : "");
    else if (!sema_warning(sema, WARN_DEPRECATED_DECLARATIONS, loc, "'%s' is deprecated%s%s", name,
                           reason ? ": " : "", reason ? reason : ""))
        return;
    sema_note(sema, decl->loc, "'%s' is declared here", name);
}

// ---- Expressions ----

static bool is_comparison(ExprKind kind) {
    return kind >= EXPR_EQ && kind <= EXPR_GE;
}

static void warn_unused_result(Sema *sema, const Expr *call) {
    const Expr *callee = call->call->callee;
    if (callee->kind == EXPR_ADDRESS && callee->a->kind == EXPR_DECL &&
        (callee->a->decl->attrs & (ATTR_WARN_UNUSED_RESULT | ATTR_NODISCARD)))
        expr_warning(sema, WARN_UNUSED_RESULT, call, "the result of '%s' should not be ignored",
                     callee->a->decl->name->text);
}

void warn_unused_value(Sema *sema, const Expr *expr) {
    while (expr->kind == EXPR_COMMA && expr->is_explicit && !expr->b->is_parenthesised)
        expr = expr->b;
    if (expr->type->kind == CTYPE_VOID || expr->is_from_builtin || expr->is_folded ||
        (expr->type->quals & (QUAL_VOLATILE | QUAL_ATOMIC)) || sema->unevaluated)
        return;
    if (expr->kind == EXPR_CALL)
        warn_unused_result(sema, expr);
    else if (expr->kind == EXPR_EQ && !expr->is_parenthesised)
        expr_warning(sema, WARN_UNUSED_VALUE, expr, "comparison is unused; did you mean '='?");
    else if (expr->type->kind == CTYPE_FUNCTION)
        expr_warning(sema, WARN_UNUSED_VALUE, expr, "function is not called; is '()' missing?");
    else if (expr->kind != EXPR_COMMA &&
             (!expr->has_effects || expr->kind == EXPR_DEREF ||
              (expr->kind >= EXPR_NEG && expr->kind <= EXPR_PTR_DIFF && !expr->type->precision)))
        expr_warning(sema, WARN_UNUSED_VALUE, expr, "the value of this expression is unused");
}

void warn_condition(Sema *sema, const Expr *condition) {
    if (condition->kind == EXPR_ASSIGN && !condition->is_parenthesised &&
        expr_warning(sema, WARN_PARENTHESES, condition,
                     "assignment used as a condition; did you mean '=='?"))
        sema_note(sema, condition->range.first, "put it in parentheses if it is meant");
}

// Whether `inner`, an operand of `outer`, binds more tightly than readers tend to expect.
static bool is_surprising(ExprKind outer, ExprKind inner) {
    bool adds = inner == EXPR_ADD || inner == EXPR_SUB;
    switch (outer) {
    case EXPR_SHL:
    case EXPR_SHR: return adds;
    case EXPR_OR: return inner == EXPR_AND;
    case EXPR_BIT_AND: return adds || is_comparison(inner);
    case EXPR_BIT_XOR: return adds || is_comparison(inner) || inner == EXPR_BIT_AND;
    case EXPR_BIT_OR:
        return adds || is_comparison(inner) || inner == EXPR_BIT_AND || inner == EXPR_BIT_XOR;
    default: return is_comparison(outer) && is_comparison(inner);
    }
}

void warn_precedence(Sema *sema, ExprKind op, const Expr *a, const Expr *b) {
    const Expr *operands[] = {a, b};
    for (unsigned i = 0; i < COUNT_OF(operands); i++) {
        const Expr *inner = operands[i];
        ExprKind kind = inner->kind == EXPR_INT ? (ExprKind)inner->folded_from : inner->kind;
        if (!inner->is_parenthesised && !inner->type->precision && is_surprising(op, kind))
            expr_warning(sema, WARN_PARENTHESES, inner,
                         "'%s' is evaluated before the '%s'; add parentheses to make that clear",
                         expr_operator_text(kind), expr_operator_text(op));
    }
}

static bool is_negative_constant(const Expr *expr) {
    return expr->kind == EXPR_INT && ctype_is_signed(expr->type) && expr->bits >> 63;
}

// True only if the value is plainly a signed quantity. Looks a few operators deep.
static bool may_be_negative(const Expr *expr, unsigned budget) {
    if (!ctype_is_signed(expr->type) || budget-- == 0)
        return false;
    switch (expr->kind) {
    case EXPR_INT: return is_negative_constant(expr);
    case EXPR_CONVERT:
        return !ctype_is_integer(expr->a->type) ||
               (ctype_is_signed(expr->a->type)
                    ? may_be_negative(expr->a, budget)
                    : ctype_size(expr->a->type) >= ctype_size(expr->type) &&
                          !expr_bit_field(expr->a));
    case EXPR_BIT_AND: return may_be_negative(expr->a, budget) && may_be_negative(expr->b, budget);
    case EXPR_SHR:
    case EXPR_REM: return may_be_negative(expr->a, budget);
    case EXPR_ADD:
    case EXPR_MUL:
    case EXPR_DIV:
    case EXPR_BIT_OR:
    case EXPR_BIT_XOR: return may_be_negative(expr->a, budget) || may_be_negative(expr->b, budget);
    case EXPR_CONDITIONAL:
        return may_be_negative(expr->b, budget) || may_be_negative(expr->c, budget);
    case EXPR_COMMA:
    case EXPR_ASSIGN: return may_be_negative(expr->b, budget);
    case EXPR_LOAD:
        return !(expr->a->kind == EXPR_DECL && (expr->a->type->quals & QUAL_CONST) &&
                 !expr->a->decl->is_parameter);
    case EXPR_CALL: return expr->call->builtin != BUILTIN_ABS;
    case EXPR_NOT:
    case EXPR_AND:
    case EXPR_OR:
    case EXPR_BUILTIN:
    case EXPR_STATEMENTS: return false;
    default: return !is_comparison(expr->kind);
    }
}

static void warn_sign_compare(Sema *sema, const Expr *node, const Expr *a, const Expr *b) {
    enum { BUDGET = 8 };
    const CType *common = node->a->type;
    if (!ctype_is_integer(common) || common->is_signed || a->type->is_signed == b->type->is_signed)
        return;
    const Expr *other = a->type->is_signed ? b : a;
    bool is_small = other->kind == EXPR_INT
                        ? other->bits <= low_bits(common->size * 8 - 1)
                        : other->kind == EXPR_CONVERT && ctype_size(other->a->type) < common->size;
    if ((node->kind > EXPR_NE || !is_small) && may_be_negative(other == a ? b : a, BUDGET))
        expr_warning(sema, WARN_SIGN_COMPARE, node,
                     "comparison of integers of different signs: %s and %s",
                     sema_type_text(sema, expr_as_written(a)->type),
                     sema_type_text(sema, expr_as_written(b)->type));
}

void warn_operands(Sema *sema, const Expr *node, const Expr *a, const Expr *b) {
    ExprKind op = node->kind;
    if (sema->unevaluated)
        return;
    if (is_comparison(op)) {
        if (diag_enabled(sema->diag, WARN_SIGN_COMPARE, node->loc))
            warn_sign_compare(sema, node, a, b);
    } else if (b->kind != EXPR_INT) {
        return;
    } else if ((op == EXPR_DIV || op == EXPR_REM) && b->bits == 0) {
        expr_warning(sema, WARN_DIV_BY_ZERO, node, "division by zero");
    } else if ((op == EXPR_SHL || op == EXPR_SHR) && b->bits >= node->type->size * 8) {
        if (is_negative_constant(b))
            expr_warning(sema, WARN_SHIFT_COUNT_NEGATIVE, node, "shift count is negative");
        else
            expr_warning(sema, WARN_SHIFT_COUNT_OVERFLOW, node,
                         "shift count %llu is not less than the width of %s",
                         (unsigned long long)b->bits, sema_type_text(sema, node->type));
    }
}

// As in GCC, a constant may fit as either a signed or an unsigned number.
static bool fits_width(const Expr *constant, unsigned width) {
    return bit_length(constant->bits) <= width ||
           (is_negative_constant(constant) && bit_length(~constant->bits) < width);
}

void warn_conversion(Sema *sema, const Expr *value, const CType *type) {
    if ((value->kind != EXPR_INT && value->kind != EXPR_FLOAT) || !ctype_is_integer(type) ||
        type->kind == CTYPE_BOOL || sema->unevaluated || value->has_overflowed)
        return;
    CConstant result = {.bits = value->bits};
    FoldStatus status = arithmetic_convert(value->type, type, &result);
    if (status == FOLD_OVERFLOW)
        expr_warning(sema, WARN_OVERFLOW, value, "this value is outside the range of %s",
                     sema_type_text(sema, type));
    else if (value->kind == EXPR_INT && !fits_width(value, ctype_size(type) * 8))
        expr_warning(sema, WARN_OVERFLOW, value, "conversion to %s changes %lld to %lld",
                     sema_type_text(sema, type), (long long)value->bits, (long long)result.bits);
}

void warn_bit_field_value(Sema *sema, const Expr *value, const Member *field) {
    if (value->kind != EXPR_INT || sema->unevaluated)
        return;
    // The conversion to the field's type may have turned a small negative number into a large one.
    Expr as_signed = {.kind = EXPR_INT, .type = sema_basic(sema, CTYPE_LONG_LONG)};
    as_signed.bits = (uint64_t)sign_extend(value->bits, ctype_size(value->type) * 8);
    if (!fits_width(value, field->bit_width) && !fits_width(&as_signed, field->bit_width))
        expr_warning(sema, WARN_OVERFLOW, value, "%lld does not fit in a bit-field of %u bit%s",
                     (long long)value->bits, field->bit_width, field->bit_width == 1 ? "" : "s");
}

void warn_double_promotion(Sema *sema, const Expr *value, const CType *type) {
    if (value->type->kind == CTYPE_FLOAT && type->kind == CTYPE_DOUBLE && !sema->unevaluated)
        expr_warning(sema, WARN_DOUBLE_PROMOTION, value, "'float' is promoted to 'double'");
}

void warn_returned_address(Sema *sema, const Expr *value) {
    while ((value->kind == EXPR_CONVERT || value->kind == EXPR_PTR_ADD) &&
           value->type->kind == CTYPE_POINTER)
        value = value->a;
    const Decl *root = value->kind == EXPR_ADDRESS ? expr_root_variable(value->a) : NULL;
    if (root && root->storage == STORAGE_AUTO)
        expr_warning(sema, WARN_RETURN_LOCAL_ADDR, value,
                     "returning the address of '%s', whose life ends here",
                     root->name ? root->name->text : "(compound literal)");
}

// ---- Switches ----

static bool has_case(const Stmt *stmt, uint64_t value) {
    uint64_t flip = stmt->expr->type->is_signed ? (uint64_t)1 << 63 : 0;
    uint32_t low = 0, high = stmt->cases.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if ((stmt->cases.items[middle]->high ^ flip) < (value ^ flip))
            low = middle + 1;
        else
            high = middle;
    }
    return low < stmt->cases.count && (stmt->cases.items[low]->low ^ flip) <= (value ^ flip);
}

void warn_switch(Sema *sema, const Stmt *stmt, const CType *written_type) {
    if (sema->diag->error_count != sema->function.errors_before)
        return;
    if (!stmt->otherwise)
        sema_warning(sema, WARN_SWITCH_DEFAULT, stmt->loc, "'switch' has no 'default'");
    bool is_checked = diag_enabled(sema->diag, WARN_SWITCH, stmt->loc);
    Warning missing = is_checked && !stmt->otherwise ? WARN_SWITCH : WARN_SWITCH_ENUM;
    if (written_type->kind != CTYPE_ENUM || stmt->expr->kind == EXPR_INT ||
        (!is_checked && !diag_enabled(sema->diag, missing, stmt->loc)))
        return;
    Map values = {0};
    for (uint32_t i = 0; i < written_type->tag->enumerators.count; i++) {
        const Decl *enumerator = written_type->tag->enumerators.items[i];
        map_slot(sema->arena, &values, enumerator->value);
        if (!has_case(stmt, enumerator->value) && !(enumerator->attrs & ATTR_UNUSED))
            sema_warning(sema, missing, stmt->loc, "'switch' does not handle '%s'",
                         enumerator->name->text);
    }
    for (uint32_t i = 0; i < stmt->cases.count; i++)
        if (!map_find(&values, stmt->cases.items[i]->low))
            sema_warning(sema, WARN_SWITCH, stmt->cases.items[i]->loc, "%lld is not a value of %s",
                         (long long)stmt->cases.items[i]->low, sema_type_text(sema, written_type));
}
