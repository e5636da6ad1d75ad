// Function definitions (C17 6.9.1), old-style ones included.
#include <string.h>

#include "cc/front/sema/decl.h"
#include "cc/front/sema/stmt.h"
#include "cc/front/sema/warn.h"

static const CType *promoted_type(Sema *sema, const CType *type) {
    if (type->kind == CTYPE_FLOAT || type->kind == CTYPE_FP16)
        return sema_basic(sema, CTYPE_DOUBLE);
    if (ctype_is_integer(type) && ctype_underlying(type)->kind < CTYPE_INT)
        return sema_basic(sema, CTYPE_INT);
    return type->plain;
}

// GCC lets a prototype in scope say how the parameters of an old-style definition are passed.
static void adopt_prototype(Sema *sema, Declaration *declaration, const Parameters *parameters) {
    const Decl *old = scope_info(sema, declaration->name)->linked;
    if (!old || old->kind != DECL_FUNCTION || !old->type->has_prototype || old->is_implicit ||
        !ctype_compatible_unqualified(old->type->base, declaration->type->base))
        return;
    bool matches = old->type->count == parameters->count;
    for (uint32_t i = 0; matches && i < parameters->count; i++) {
        const CType *written = parameters->decls[i]->type, *passed = old->type->params[i];
        matches = ctype_compatible_unqualified(written, passed) ||
                  ctype_compatible_unqualified(promoted_type(sema, written), passed);
    }
    if (matches) {
        declaration->type = old->type;
        return;
    }
    sema_error(sema, declaration->loc, "the parameters of '%s' do not match its prototype",
               declaration->name->text);
    sema_note(sema, old->loc, "the prototype is here");
    declaration->type = old->type;
}

// A parameter that arrives promoted becomes a local variable, set from a hidden parameter.
static Decl *receive_promoted(Sema *sema, Decl *parameter, const CType *passed, StmtList *entry) {
    if (ctype_compatible_unqualified(parameter->type, passed) || !ctype_is_real(passed))
        return parameter;
    Decl *hidden = decl_hidden(sema, STORAGE_AUTO, passed, parameter->loc);
    hidden->is_parameter = true;
    parameter->is_parameter = false;
    parameter->attrs |= ATTR_UNUSED;
    Expr *value = expr_value(sema, expr_of_decl(sema, hidden, hidden->loc));
    Expr *store = expr_store(sema, expr_of_decl(sema, parameter, parameter->loc),
                             expr_convert(sema, value, parameter->type));
    stmt_append(entry, stmt_evaluate(sema, store));
    return hidden;
}

static void add_parameter(Sema *sema, const Parameters *parameters, uint32_t i, StmtList *entry) {
    Decl *parameter = parameters->decls[i];
    const CType *function = sema->function.decl->type;
    if (!ctype_is_complete(parameter->type)) {
        sema_error(sema, parameter->loc, "parameter has the incomplete type %s",
                   sema_type_text(sema, parameter->type));
        parameter->type = sema_basic(sema, CTYPE_ERROR);
    }
    decl_add_local(sema, parameter);
    if (parameter->name) {
        warn_shadow(sema, parameter);
        decl_bind(sema, parameter);
    } else {
        sema_newer_feature(sema, parameter->loc, STD_C23, "a definition with an unnamed parameter");
    }
    if (!parameters->is_prototype)
        parameter = receive_promoted(sema, parameter,
                                     i < function->count ? function->params[i]
                                                         : promoted_type(sema, parameter->type),
                                     entry);
    vec_push(sema->arena, &sema->function.body->params, parameter);
}

static const CType *checked_result(Sema *sema, const Decl *decl) {
    const CType *result = decl->type->base;
    if (result->kind == CTYPE_VOID || ctype_is_complete(result))
        return result;
    sema_error(sema, decl->loc, "'%s' returns the incomplete type %s", decl->name->text,
               sema_type_text(sema, result));
    return sema_basic(sema, CTYPE_ERROR);
}

Stmt *function_begin(Sema *sema, Declaration *declaration, Parameters *parameters, Scope *scope) {
    uint32_t errors_before = sema->function.errors_before;
    const Decl *old = scope_info(sema, declaration->name)->linked;
    bool had_prototype = old && !old->is_implicit && old->type->has_prototype;
    if (!parameters->is_prototype)
        adopt_prototype(sema, declaration, parameters);
    if (declaration->storage_class == CLASS_TYPEDEF) {
        sema_error(sema, declaration->loc, "a typedef cannot have a body");
        declaration->storage_class = CLASS_NONE;
    }
    Decl *decl = decl_declare(sema, declaration);
    warn_definition(sema, decl, had_prototype, parameters->is_prototype);
    if (sema->safeguards)
        attribute_own_extras(sema, &decl->extras)->safeguards |= sema->safeguards;
    if (sema->safeguards & SAFEGUARD_GENERAL_REGS)
        decl->attrs |= ATTR_GENERAL_REGS_ONLY;
    decl->is_defined = true;
    decl->is_old_style = !parameters->is_prototype;
    decl->body = NEW(sema->arena, FunctionBody);
    sema->function = (FunctionState){.decl = decl, .body = decl->body};
    sema->function.errors_before = errors_before;
    sema->function.result = checked_result(sema, decl);
    scope_enter(sema, scope);

    for (const Binding *kept = parameters->declared; kept; kept = kept->next) {
        Binding *binding = scope_bind(sema, kept->name, kept->loc, kept->tag != NULL);
        binding->tag = kept->tag;
        binding->decl = kept->decl;
        binding->enum_type = kept->enum_type;
    }
    StmtList entry = {0};
    for (uint32_t i = 0; i < parameters->count; i++)
        add_parameter(sema, parameters, i, &entry);
    for (uint32_t i = 0; i < sema->early_locals.count; i++)
        decl_add_local(sema, sema->early_locals.items[i]);
    sema->early_locals.count = 0;
    stmt_append(&entry, stmt_evaluate(sema, parameters->sizes));
    return entry.first;
}

// C17 5.1.2.2.3.
static void return_zero_from_main(Sema *sema, Stmt *body, SourceLoc close) {
    const Decl *decl = sema->function.decl;
    if (sema->function.result->kind != CTYPE_INT || strcmp(decl->name->text, "main") != 0 ||
        (decl->attrs & ATTR_NORETURN))
        return;
    Stmt **end = &body->body;
    while (*end)
        end = &(*end)->next;
    *end = stmt_return(sema, expr_integer(sema, sema->function.result, 0, close), close);
}

void function_end(Sema *sema, Stmt *body, SourceLoc close) {
    FunctionState *function = &sema->function;
    return_zero_from_main(sema, body, close);
    function->body->body = body;
    function->body->end = close;
    stmt_resolve_labels(sema);
    if (sema->diag->error_count == function->errors_before)
        warn_flow(sema, function->decl);
    scope_leave(sema);
    *function = (FunctionState){0};
}
