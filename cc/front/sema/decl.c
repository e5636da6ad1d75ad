// Declares objects, functions and typedefs (C17 6.2.2, 6.7, 6.9.2). All declarations of a name with
// linkage, in whatever scope, are merged into one Decl.
#include "cc/front/sema/decl.h"

#include <string.h>

#include "cc/front/sema/stmt.h"
#include "cc/front/sema/warn.h"

Decl *decl_new(Sema *sema, DeclKind kind, const Name *name, const CType *type, SourceLoc loc) {
    static const DeclExtras no_extras = {.constructor_priority = DEFAULT_INIT_PRIORITY,
                                         .destructor_priority = DEFAULT_INIT_PRIORITY};
    Decl *decl = NEW(sema->arena, Decl);
    decl->kind = kind;
    decl->name = name;
    decl->type = type;
    decl->loc = loc;
    decl->extras = &no_extras;
    return decl;
}

void decl_bind(Sema *sema, Decl *decl) {
    scope_bind(sema, decl->name, decl->loc, false)->decl = decl;
}

static Decl *declared_in_this_scope(const Sema *sema, const Name *name) {
    const Binding *binding = scope_find(sema, name);
    return binding && binding->depth == sema->scope->depth ? binding->decl : NULL;
}

static void note_previous(Sema *sema, const Decl *old) {
    const char *what = old->is_implicit                                    ? "implicit declaration"
                       : old->is_defined || old->linkage == C_LINKAGE_NONE ? "definition"
                                                                           : "declaration";
    sema_note(sema, old->loc, "previous %s is here", what);
}

static void report_redeclaration(Sema *sema, const Decl *old, DeclKind kind, SourceLoc loc) {
    sema_error(sema, loc, "redefinition of '%s'%s", old->name->text,
               old->kind == kind ? "" : " as a different kind of symbol");
    note_previous(sema, old);
}

void decl_bind_new(Sema *sema, Decl *decl) {
    Decl *old = declared_in_this_scope(sema, decl->name);
    if (old) {
        report_redeclaration(sema, old, decl->kind, decl->loc);
        old->attrs |= ATTR_UNUSED;
    } else if (sema->scope->depth > 0 && !sema->scope->is_prototype) {
        warn_shadow(sema, decl);
    }
    decl_bind(sema, decl);
}

void decl_add_local(Sema *sema, Decl *decl) {
    FunctionBody *body = sema->function.body;
    decl->storage = STORAGE_AUTO;
    decl->is_defined = true;
    if (!body) {
        vec_push(sema->arena, &sema->early_locals, decl);
        return;
    }
    decl->function = sema->function.decl;
    decl->id = body->locals.count;
    vec_push(sema->arena, &body->locals, decl);
}

static void decl_add_global(Sema *sema, Decl *decl) {
    if (decl->storage == STORAGE_AUTO)
        decl->storage = STORAGE_STATIC;
    decl->id = sema->unit->globals.count;
    vec_push(sema->arena, &sema->unit->globals, decl);
}

Decl *decl_hidden(Sema *sema, Storage storage, const CType *type, SourceLoc loc) {
    Decl *decl = decl_new(sema, DECL_VARIABLE, NULL, type, loc);
    if (storage == STORAGE_AUTO)
        decl_add_local(sema, decl);
    else
        decl_add_global(sema, decl);
    decl->is_defined = true;
    return decl;
}

// ---- Names with linkage ----

static bool returns_twice(const char *name) {
    static const char *const names[] = {"setjmp", "sigsetjmp", "savectx", "vfork", "getcontext"};
    for (unsigned i = 0; i < 2 && *name == '_'; i++)
        name++;
    for (unsigned i = 0; i < COUNT_OF(names); i++)
        if (name[0] == names[i][0] && strcmp(name, names[i]) == 0)
            return true;
    return false;
}

static Decl *new_linked(Sema *sema, const Name *name, const CType *type, SourceLoc loc) {
    bool is_function = type->kind == CTYPE_FUNCTION;
    Decl *decl = decl_new(sema, is_function ? DECL_FUNCTION : DECL_VARIABLE, name, type, loc);
    decl->linkage = C_LINKAGE_EXTERNAL;
    if (is_function && returns_twice(name->text))
        decl->attrs |= ATTR_RETURNS_TWICE;
    decl_add_global(sema, decl);
    scope_info(sema, name)->linked = decl;
    return decl;
}

Decl *decl_implicit_function(Sema *sema, const Name *name, const CType *type, SourceLoc loc) {
    Decl *decl = scope_info(sema, name)->linked;
    if (decl && decl->kind != DECL_FUNCTION) {
        report_redeclaration(sema, decl, DECL_FUNCTION, loc);
        decl = NULL;
    }
    if (!decl) {
        decl = new_linked(sema, name, type, loc);
        decl->is_implicit = true;
    }
    decl->is_referenced = true;
    return decl;
}

// C17 6.2.2p3-5.
static CLinkage linkage_of(const Sema *sema, const Declaration *declaration, const Decl *old) {
    if (declaration->storage_class == CLASS_STATIC && sema->scope->depth == 0)
        return C_LINKAGE_INTERNAL;
    bool inherits =
        declaration->storage_class == CLASS_EXTERN || declaration->type->kind == CTYPE_FUNCTION;
    return inherits && old ? old->linkage : C_LINKAGE_EXTERNAL;
}

// An implicit declaration gives way to a real one, as long as the calls so far still work.
static bool supersedes_implicit(Sema *sema, const Decl *old, const Declaration *declaration) {
    if (old->type->has_prototype)
        return true;
    if (declaration->type->base->kind != CTYPE_VOID)
        return false;
    if (sema_warning(sema, WARN_GENERAL, declaration->loc, "conflicting types for '%s'",
                     old->name->text))
        note_previous(sema, old);
    return true;
}

static bool merge_type(Sema *sema, Decl *old, const Declaration *declaration) {
    const CType *type = declaration->type;
    if (ctype_compatible(old->type, type)) {
        bool prefers_new = old->type->kind == CTYPE_ERROR || old->is_implicit;
        uint32_t align = MAX(ctype_align(old->type), ctype_align(type));
        old->type = prefers_new ? type : ctype_composite(sema->types, old->type, type);
        // A variable gets the alignment of either type, though the composite may not have it.
        if (old->kind == DECL_VARIABLE && align > ctype_align(old->type))
            old->align = MAX(old->align, align);
    } else if (old->is_implicit && supersedes_implicit(sema, old, declaration)) {
        old->type = type;
    } else {
        sema_error(sema, declaration->loc, "conflicting types for '%s': %s, but earlier %s",
                   old->name->text, sema_type_text(sema, type), sema_type_text(sema, old->type));
        return false;
    }
    return true;
}

static bool uses_gnu_inline(const Sema *sema, const Decl *decl) {
    return sema->options->gnu89_inline || (decl->attrs & ATTR_GNU_INLINE);
}

// GNU's `extern inline` may be followed by the real definition.
static bool may_be_replaced(const Sema *sema, const Decl *old) {
    return old->has_extern_inline && !old->has_bare_inline && uses_gnu_inline(sema, old);
}

static bool merge(Sema *sema, Decl *old, const Declaration *declaration, CLinkage linkage) {
    const char *name = old->name->text;
    SourceLoc loc = declaration->loc;
    bool is_function = declaration->type->kind == CTYPE_FUNCTION;
    bool is_replaceable = may_be_replaced(sema, old);
    if (is_function != (old->kind == DECL_FUNCTION))
        sema_error(sema, loc, "redefinition of '%s' as a different kind of symbol", name);
    else if (linkage != old->linkage && !is_replaceable &&
             !(old->is_implicit && !old->was_reported_implicit))
        sema_error(sema, loc, "%sstatic declaration of '%s' follows a %sstatic one",
                   linkage == C_LINKAGE_INTERNAL ? "" : "non-", name,
                   linkage == C_LINKAGE_INTERNAL ? "non-" : "");
    else if (declaration->is_thread != (old->storage == STORAGE_THREAD))
        sema_error(sema, loc, "only some declarations of '%s' are thread-local", name);
    else if (declaration->is_definition && (old->has_initialiser || old->body) && !is_replaceable)
        sema_error(sema, loc, "redefinition of '%s'", name);
    else if (merge_type(sema, old, declaration))
        return true;
    note_previous(sema, old);
    old->attrs |= ATTR_UNUSED;
    return false;
}

static void record_inline(const Sema *sema, Decl *decl, const Declaration *declaration) {
    bool is_extern = declaration->storage_class == CLASS_EXTERN;
    decl->is_inline |= declaration->is_inline;
    if (sema->scope->depth > 0)
        return;
    decl->has_plain_declaration |= !declaration->is_inline;
    decl->has_extern_inline |= declaration->is_inline && is_extern;
    // Under GNU's rules, either of these calls for an external definition.
    decl->has_bare_inline |= declaration->is_inline ? !is_extern : declaration->is_definition;
}

static Decl *declare_linked(Sema *sema, const Declaration *declaration) {
    const Name *name = declaration->name;
    Decl *decl = scope_info(sema, name)->linked, *here = declared_in_this_scope(sema, name);
    CLinkage linkage = linkage_of(sema, declaration, decl);
    if (here && here->linkage == C_LINKAGE_NONE)
        report_redeclaration(
            sema, here, declaration->type->kind == CTYPE_FUNCTION ? DECL_FUNCTION : DECL_VARIABLE,
            declaration->loc);
    if (!decl || !merge(sema, decl, declaration, linkage)) {
        bool is_second = decl != NULL;
        decl = new_linked(sema, name, declaration->type, declaration->loc);
        decl->storage = declaration->is_thread ? STORAGE_THREAD : STORAGE_STATIC;
        decl->is_referenced = is_second;
    }
    if (declaration->is_definition || decl->is_implicit)
        decl->loc = declaration->loc;
    decl->is_implicit = false;
    decl->linkage = linkage;
    if (here != decl)
        decl_bind(sema, decl);

    bool defines = declaration->is_definition ||
                   (decl->kind != DECL_FUNCTION && declaration->storage_class != CLASS_EXTERN);
    if (defines && !decl->is_defined)
        vec_push(sema->arena, &sema->unit->definitions, decl);
    if (decl->kind == DECL_FUNCTION) {
        record_inline(sema, decl, declaration);
    } else if (defines) {
        decl->has_initialiser |= declaration->is_definition;
        decl->is_tentative = !decl->has_initialiser;
        decl->is_defined = true;
    }
    return decl;
}

// ---- Names without linkage ----

static Decl *declare_typedef(Sema *sema, const Declaration *declaration) {
    const CType *type = declaration->type;
    Decl *old = declared_in_this_scope(sema, declaration->name);
    if (old && old->kind == DECL_TYPEDEF && !ctype_is_variably_modified(type)) {
        if (ctype_compatible(old->type, type))
            return old;
        sema_error(sema, declaration->loc, "conflicting types for '%s': %s, but earlier '%s'",
                   old->name->text, sema_type_text(sema, type),
                   ctype_spelling(sema->arena, old->type, true));
        note_previous(sema, old);
        return old;
    }
    CType *named = ctype_variant(sema->types, type);
    named->typedef_name = declaration->name;
    named->typedef_of = type;
    named->depth++;
    named->typedef_loc = declaration->loc;
    named->is_maybe_unused |= (declaration->attributes.flags & ATTR_UNUSED) != 0;
    type = derive_within_limits(sema, ctype_qualified(sema->types, named, type->quals),
                                declaration->loc);
    Decl *decl = decl_new(sema, DECL_TYPEDEF, declaration->name, type, declaration->loc);
    decl_bind_new(sema, decl);
    return decl;
}

static Decl *declare_local(Sema *sema, const Declaration *declaration) {
    Decl *decl =
        decl_new(sema, DECL_VARIABLE, declaration->name, declaration->type, declaration->loc);
    decl->has_initialiser = declaration->is_definition;
    if (declaration->storage_class == CLASS_STATIC) {
        decl->storage = declaration->is_thread ? STORAGE_THREAD : STORAGE_STATIC;
        decl->function = sema->function.decl;
        decl->is_defined = true;
        decl_add_global(sema, decl);
        vec_push(sema->arena, &sema->unit->definitions, decl);
    } else {
        decl->is_register = declaration->storage_class == CLASS_REGISTER;
        decl_add_local(sema, decl);
    }
    decl_bind_new(sema, decl);
    return decl;
}

// ---- Any declaration ----

static bool is_global_register(const Sema *sema, const Declaration *declaration) {
    const DeclExtras *extras = declaration->attributes.extras;
    return sema->scope->depth == 0 && declaration->storage_class == CLASS_REGISTER && extras &&
           extras->asm_label;
}

static const char *storage_fault(const Sema *sema, const Declaration *declaration) {
    StorageClass storage = declaration->storage_class;
    bool is_local = sema->scope->depth > 0;
    if (declaration->type->kind == CTYPE_FUNCTION && storage != CLASS_TYPEDEF) {
        if (storage == CLASS_AUTO && is_local)
            return "nested functions are not supported";
        if (storage >= CLASS_AUTO || declaration->is_thread ||
            (storage == CLASS_STATIC && is_local))
            return "invalid storage class for a function";
    } else if (is_global_register(sema, declaration)) {
        if (declaration->is_definition)
            return "a global register variable cannot have an initialiser";
        if (!ctype_is_scalar(declaration->type) || ctype_size(declaration->type) > 4)
            return "a global register variable must be a scalar of at most four bytes";
    } else if (!is_local && storage >= CLASS_AUTO) {
        return "a variable at file scope cannot be 'auto' or 'register'";
    } else if (declaration->is_thread && storage != CLASS_STATIC && storage != CLASS_EXTERN &&
               (is_local || storage != CLASS_NONE)) {
        return "a thread-local variable must be at file scope, 'static' or 'extern'";
    } else if (is_local && storage == CLASS_EXTERN && declaration->is_definition) {
        return "a local 'extern' variable cannot have an initialiser";
    }
    return NULL;
}

static const char *type_fault(const Sema *sema, const Declaration *declaration) {
    StorageClass storage = declaration->storage_class;
    const CType *type = declaration->type;
    bool is_local = sema->scope->depth > 0;
    if (ctype_is_variably_modified(type)) {
        if (!is_local)
            return "has an array size that is not constant, at file scope";
        if (storage == CLASS_EXTERN || (storage == CLASS_STATIC && ctype_has_variable_size(type)))
            return "is not automatic, so its array sizes must be constant";
    }
    if (type->kind == CTYPE_VOID && storage != CLASS_TYPEDEF && storage != CLASS_EXTERN)
        return "cannot have type 'void'";
    return NULL;
}

Decl *decl_declare(Sema *sema, Declaration *declaration) {
    const char *fault = storage_fault(sema, declaration);
    if (fault) {
        sema_error(sema, declaration->loc, "%s", fault);
        declaration->storage_class = CLASS_NONE;
        declaration->is_thread = false;
    }
    if ((fault = type_fault(sema, declaration)) != NULL) {
        sema_error(sema, declaration->loc, "'%s' %s", declaration->name->text, fault);
        declaration->type = sema_basic(sema, CTYPE_ERROR);
    }
    bool is_register = is_global_register(sema, declaration);
    if (is_register)
        declaration->storage_class = CLASS_EXTERN;
    bool is_typedef = declaration->storage_class == CLASS_TYPEDEF;
    declaration->type =
        attribute_apply_to_type(sema, &declaration->attributes, declaration->type, is_typedef);
    bool is_function = declaration->type->kind == CTYPE_FUNCTION;
    if (declaration->is_inline && (is_typedef || !is_function))
        sema_warning(sema, WARN_NONCONFORMING, declaration->loc, "only a function can be 'inline'");

    Decl *decl;
    if (is_typedef)
        decl = declare_typedef(sema, declaration);
    else if (is_function || sema->scope->depth == 0 || declaration->storage_class == CLASS_EXTERN)
        decl = declare_linked(sema, declaration);
    else
        decl = declare_local(sema, declaration);
    decl->is_register |= is_register;
    attribute_apply_to_decl(sema, &declaration->attributes, decl);
    if (sema->function.decl && ctype_is_variably_modified(decl->type))
        stmt_add_fence(sema, decl, decl->loc);
    return decl;
}

static Expr *cleanup_call(Sema *sema, Decl *decl, Decl *function) {
    Expr *address = expr_unary(sema, EXPR_ADDRESS, expr_of_decl(sema, decl, decl->loc), decl->loc);
    decl->attrs |= ATTR_UNUSED;
    return expr_call(sema, expr_of_decl(sema, function, decl->loc),
                     (Arguments){&address, 1, decl->loc, decl->loc});
}

Stmt *decl_finish(Sema *sema, Decl *decl, const Declaration *declaration) {
    if (decl->kind != DECL_VARIABLE || decl->linkage != C_LINKAGE_NONE)
        return NULL;
    if (!ctype_is_complete(decl->type)) {
        sema_error(sema, decl->loc, "variable '%s' has the incomplete type %s", decl->name->text,
                   sema_type_text(sema, decl->type));
        decl->type = sema_basic(sema, CTYPE_ERROR);
    }
    if (decl->storage != STORAGE_AUTO) {
        decl->size = MAX(decl->size, ctype_size(decl->type));
        return NULL;
    }
    if (ctype_has_variable_size(decl->type))
        decl->variable_size = expr_size_of(sema, decl->type, decl->loc);
    if (declaration->attributes.cleanup)
        decl->cleanup = cleanup_call(sema, decl, declaration->attributes.cleanup);
    if (decl->variable_size || decl->cleanup) {
        decl->outer_guard = sema->function.guard;
        sema->function.guard = decl;
    }
    Stmt *stmt = stmt_new(sema, STMT_DECL, decl->loc);
    stmt->decl = decl;
    return stmt;
}

// C17 6.7.6.3p7-8.
Decl *decl_parameter(Sema *sema, Declaration *declaration) {
    const CType *type =
        attribute_apply_to_type(sema, &declaration->attributes, declaration->type, false);
    if ((declaration->storage_class != CLASS_NONE &&
         declaration->storage_class != CLASS_REGISTER) ||
        declaration->is_thread)
        sema_error(sema, declaration->loc, "a parameter's only storage class is 'register'");
    Decl *decl = decl_new(sema, DECL_VARIABLE, declaration->name, type, declaration->loc);
    decl->was_array = type->kind == CTYPE_ARRAY;
    if (type->kind == CTYPE_ARRAY || type->kind == CTYPE_FUNCTION)
        decl->type = ctype_pointer(sema->types, decl->was_array ? type->base : type);
    decl->is_parameter = true;
    decl->is_register = declaration->storage_class == CLASS_REGISTER;
    decl->attrs = declaration->attributes.flags & (ATTR_UNUSED | ATTR_DEPRECATED);
    if (decl->name)
        decl_bind_new(sema, decl);
    return decl;
}
