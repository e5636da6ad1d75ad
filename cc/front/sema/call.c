// Function calls (C17 6.5.2.2).
#include "cc/front/sema/builtin.h"
#include "cc/front/sema/constant.h"
#include "cc/front/sema/warn.h"

static Expr *convert_extra_argument(Sema *sema, Expr *argument) {
    Expr *value = expr_value(sema, argument);
    if (value->type->kind == CTYPE_VOID)
        return expr_error(sema, value, "an argument cannot have type 'void'");
    return expr_promote_argument(sema, value);
}

bool expr_check_count(Sema *sema, const char *name, Arguments arguments, uint32_t least,
                      uint32_t most) {
    uint32_t count = arguments.count;
    if (count >= least && count <= most)
        return true;
    bool too_few = count < least;
    Expr at = {.loc = arguments.close, .range = {arguments.loc, arguments.close}};
    if (!too_few) {
        at.loc = arguments.args[most]->range.first;
        at.range = (SourceRange){at.loc, arguments.args[count - 1]->range.last};
    }
    const char *bound = too_few ? "at least " : "at most ";
    expr_error(sema, &at, "too %s arguments to %s: expected %s%u, have %u",
               too_few ? "few" : "many",
               name ? arena_printf(sema->arena, "'%s'", name) : "function",
               least == most ? "" : bound, (unsigned)(too_few ? least : most), (unsigned)count);
    return false;
}

bool expr_convert_arguments(Sema *sema, const CType *function, const char *name,
                            Arguments arguments) {
    uint32_t count = arguments.count;
    if (function->has_prototype &&
        !expr_check_count(sema, name, arguments, function->count,
                          function->is_variadic ? UINT32_MAX : function->count))
        return false;
    bool is_valid = true;
    for (uint32_t i = 0; i < count; i++) {
        Expr **argument = &arguments.args[i];
        *argument = i < function->count
                        ? expr_convert_for(sema, FOR_ARGUMENT, *argument, function->params[i])
                        : convert_extra_argument(sema, *argument);
        is_valid &= !expr_is_invalid(*argument);
    }
    return is_valid;
}

// The memory lasts until the function returns, so the variable arrays beneath it must stay too.
static void keep_stack(Sema *sema) {
    for (const Decl *guard = sema->function.guard; guard && !guard->keeps_stack;
         guard = guard->outer_guard)
        sema->function.body->locals.items[guard->id]->keeps_stack = true;
}

Expr *expr_call_node(Sema *sema, Expr *callee, Builtin builtin, const CType *result,
                     Arguments arguments) {
    Expr *expr = expr_leaf(sema, callee ? EXPR_CALL : EXPR_BUILTIN, result->plain, arguments.loc);
    CCall *call = expr->call = NEW(sema->arena, CCall);
    *call = (CCall){.callee = callee, .count = arguments.count, .builtin = builtin};
    call->args = NEW_ARRAY(sema->arena, Expr *, call->count);
    expr->range.last = arguments.close;
    if (callee)
        expr_adopt(sema, expr, callee);
    for (uint32_t i = 0; i < call->count; i++) {
        call->args[i] = arguments.args[i];
        expr_adopt(sema, expr, call->args[i]);
    }
    if (builtin == BUILTIN_ALLOCA)
        keep_stack(sema);
    CConstant value;
    if (builtin != BUILTIN_NONE && !expr->has_effects && constant_evaluate_pure(expr, &value)) {
        Expr *folded =
            expr_leaf(sema, ctype_is_float(result) ? EXPR_FLOAT : EXPR_INT, expr->type, expr->loc);
        folded->bits = value.bits;
        folded->range = expr->range;
        folded->is_folded = true;
        return folded;
    }
    expr->has_effects = true;
    return expr;
}

static Expr *complex_function(Sema *sema, Builtin builtin, Arguments arguments) {
    ExprKind op = builtin == BUILTIN_CONJ    ? EXPR_BIT_NOT
                  : builtin == BUILTIN_CREAL ? EXPR_REAL
                                             : EXPR_IMAG;
    return expr_value(sema, expr_unary(sema, op, arguments.args[0], arguments.loc));
}

static bool check_result_type(Sema *sema, const Expr *callee, const CType *result) {
    if (result->kind == CTYPE_VOID || ctype_is_complete(result))
        return result->kind != CTYPE_ERROR;
    expr_error(sema, callee, "call of a function that returns the incomplete type %s",
               sema_type_text(sema, result));
    return false;
}

Expr *expr_call(Sema *sema, Expr *callee, Arguments arguments) {
    Decl *direct = callee->kind == EXPR_DECL ? callee->decl : NULL;
    const char *name = direct && direct->name ? direct->name->text : NULL;
    Builtin builtin = BUILTIN_NONE;
    if (direct && direct->kind == DECL_FUNCTION)
        builtin =
            builtin_recognise(sema, direct, callee->is_explicit, arguments.count, &callee->type);
    callee = expr_value(sema, callee);
    if (expr_is_invalid(callee))
        return callee;
    if (callee->type->kind != CTYPE_POINTER || callee->type->base->kind != CTYPE_FUNCTION)
        return expr_error(sema, callee, "called object of type %s is not a function",
                          sema_type_text(sema, callee->type));

    const CType *function = callee->type->base;
    if (!expr_convert_arguments(sema, function, name, arguments)) {
        if (name && function->has_prototype && arguments.count != function->count &&
            !(function->is_variadic && arguments.count > function->count))
            sema_note(sema, direct->loc, "'%s' is declared here", name);
        return expr_invalid(sema, callee->loc);
    }
    if (!check_result_type(sema, callee, function->base))
        return expr_invalid(sema, callee->loc);
    if (builtin == BUILTIN_CREAL || builtin == BUILTIN_CIMAG || builtin == BUILTIN_CONJ)
        return complex_function(sema, builtin, arguments);
    if (builtin == BUILTIN_ALLOCA)
        return expr_call_node(sema, NULL, builtin, function->base, arguments);
    if (direct && direct->extras->format_kind)
        warn_format(sema, direct, arguments);
    if (direct && (direct->attrs & ATTR_RETURNS_TWICE) && sema->function.body)
        sema->function.body->calls_returns_twice = true;
    Expr *call = expr_call_node(sema, callee, builtin, function->base, arguments);
    return expr_located(call, callee->loc, callee->range.first, arguments.close);
}
