// The checker's set-up, its scopes, and its wrappers around the diagnostics. Each name points to
// its innermost binding, which points to the one it hides, so a lookup takes constant time.
#include "cc/front/sema/sema.h"

#include <string.h>

#include "cc/front/pp/preprocess.h"
#include "cc/front/sema/decl.h"
#include "cc/front/sema/expr.h"
#include "cc/front/sema/warn.h"

enum { SUGGESTION_BUDGET = 50 };

void sema_init(Sema *sema, Context *ctx, const LanguageOptions *options, Scope *file_scope) {
    *sema = (Sema){.ctx = ctx, .options = options, .arena = ctx->arena, .diag = ctx->diag};
    sema->unit = NEW(ctx->arena, TranslationUnit);
    sema->types = &sema->unit->types;
    sema->suggestions_left = SUGGESTION_BUDGET;
    ctype_table_init(sema->types, ctx->arena, ctx->names, &ctx->target->layout);
    *file_scope = (Scope){0};
    sema->scope = file_scope;
    const Name *va_list_name = name_of(ctx->names, "__builtin_va_list");
    decl_bind(sema, decl_new(sema, DECL_TYPEDEF, va_list_name, sema->types->va_list_type, 0));
}

NameInfo *scope_info(Sema *sema, const Name *name) {
    vec_extend(sema->arena, &sema->names, name->id + 1);
    NameInfo **info = &sema->names.items[name->id];
    if (!*info)
        *info = NEW(sema->arena, NameInfo);
    return *info;
}

void scope_enter(Sema *sema, Scope *scope) {
    *scope = (Scope){.depth = sema->scope->depth + 1, .outer = sema->scope};
    scope->guard = sema->function.guard;
    scope->fence = sema->function.fence;
    sema->scope = scope;
}

void scope_leave(Sema *sema) {
    Scope *scope = sema->scope;
    Binding *oldest = NULL;
    for (Binding *binding = scope->bindings, *next; binding; binding = next) {
        NameInfo *info = sema->names.items[binding->name->id];
        *(binding->tag ? &info->tag : &info->ordinary) = binding->shadowed;
        next = binding->next;
        binding->next = oldest;
        oldest = binding;
    }
    for (Binding *binding = oldest, *next; binding; binding = next) {
        if (binding->decl && !scope->is_prototype)
            warn_unused_local(sema, binding->decl);
        next = binding->next;
        binding->next = sema->spare_bindings;
        sema->spare_bindings = binding;
    }
    for (CLabel *label = scope->labels; label; label = label->scope->next_in_scope)
        scope_info(sema, label->name)->label = label->scope->shadowed;
    sema->function.guard = scope->guard;
    sema->function.fence = scope->fence;
    sema->scope = scope->outer;
}

const DeclaredNames *scope_declared_names(Sema *sema) {
    if (sema->ctx->options.debug.level < DEBUG_VARIABLES)
        return NULL;
    uint32_t count = 0;
    for (const Binding *binding = sema->scope->bindings; binding; binding = binding->next)
        count += binding->decl != NULL;
    if (count == 0)
        return NULL;
    DeclaredNames *names = NEW(sema->arena, DeclaredNames);
    vec_extend(sema->arena, names, count);
    for (const Binding *binding = sema->scope->bindings; binding; binding = binding->next) {
        const Decl *decl = binding->decl;
        if (!decl)
            continue;
        const CType *type = decl->kind == DECL_TYPEDEF ? decl->type : binding->enum_type;
        names->items[--count] = (DeclaredName){decl, decl->is_referenced ? type : NULL};
    }
    return names;
}

Binding *scope_bind(Sema *sema, const Name *name, SourceLoc loc, bool is_tag) {
    NameInfo *info = scope_info(sema, name);
    Binding **innermost = is_tag ? &info->tag : &info->ordinary;
    Binding *binding = sema->spare_bindings;
    if (binding)
        sema->spare_bindings = binding->next;
    else
        binding = NEW(sema->arena, Binding);
    *binding = (Binding){.name = name, .loc = loc, .depth = sema->scope->depth};
    binding->shadowed = *innermost;
    binding->next = sema->scope->bindings;
    sema->scope->bindings = *innermost = binding;
    return binding;
}

static bool is_worth_suggesting(const Decl *decl, SuggestKind kind) {
    if (!decl || decl->type->kind == CTYPE_ERROR || decl->is_implicit)
        return false;
    if (kind == SUGGEST_FUNCTION)
        return decl->kind == DECL_FUNCTION;
    return (decl->kind == DECL_TYPEDEF) == (kind == SUGGEST_TYPE);
}

const char *sema_suggestion_text(Sema *sema, const Suggestion *suggestion) {
    if (!suggestion->best || strcmp(suggestion->best, suggestion->typed) == 0)
        return "";
    return arena_printf(sema->arena, "; did you mean '%s'?", suggestion->best);
}

const char *scope_suggestion(Sema *sema, const Name *typed, SuggestKind kind) {
    static const char *const type_words[] = {
        "int",    "char",  "short",  "long",   "float",    "double",  "void",   "unsigned",
        "signed", "const", "static", "struct", "volatile", "typedef", "extern", "inline"};
    static const char *const jump_words[] = {"return", "break", "continue"};
    if (sema->muted || sema->suggestions_left == 0 || sema_header_for(typed))
        return "";
    sema->suggestions_left--;
    Suggestion suggestion = {.typed = typed->text};
    for (const Scope *scope = sema->scope; scope; scope = scope->outer)
        for (const Binding *binding = scope->bindings; binding; binding = binding->next)
            if (is_worth_suggesting(binding->decl, kind))
                suggestion_offer(&suggestion, binding->name->text);
    for (unsigned i = 0; kind == SUGGEST_TYPE && i < COUNT_OF(type_words); i++)
        suggestion_offer(&suggestion, type_words[i]);
    if (kind == SUGGEST_VALUE && sema->function.decl)
        for (unsigned i = 0; i < COUNT_OF(jump_words); i++)
            suggestion_offer(&suggestion, jump_words[i]);
    if (kind != SUGGEST_TYPE)
        pp_suggest_macros(sema->pp, &suggestion);
    return sema_suggestion_text(sema, &suggestion);
}

const char *sema_header_for(const Name *name) {
    static const struct {
        const char *header, *names;
    } rows[] = {
        {"stddef.h", " NULL size_t ptrdiff_t wchar_t offsetof "},
        {"stdbool.h", " bool true false "},
        {"stdarg.h", " va_list va_start va_arg va_end va_copy "},
        {"stdint.h", " int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t intptr_t "
                     "uintptr_t INT16_MAX INT16_MIN INT32_MAX INT32_MIN UINT32_MAX SIZE_MAX "},
        {"limits.h", " CHAR_BIT INT_MAX INT_MIN UINT_MAX LONG_MAX "},
        {"stdio.h", " FILE EOF stdin stdout stderr printf fprintf sprintf snprintf puts putchar "},
        {"stdlib.h", " malloc calloc realloc free abort exit abs atoi qsort rand "},
        {"string.h", " memcpy memmove memset memcmp strlen strcmp strncmp strcpy strchr "},
        {"math.h", " sqrt sqrtf fabs fabsf sin sinf cos cosf exp expf log logf pow powf "},
        {"assert.h", " assert static_assert "},
        {"errno.h", " errno "},
    };
    for (unsigned i = 0; i < COUNT_OF(rows); i++)
        for (const char *at = rows[i].names; (at = strstr(at, name->text)) != NULL; at++)
            if (at[-1] == ' ' && at[name->length] == ' ')
                return rows[i].header;
    return NULL;
}

void sema_note_header(Sema *sema, const Name *name, SourceLoc loc) {
    const char *header = sema_header_for(name);
    if (header)
        sema_note(sema, loc, "include <%s> to declare '%s'", header, name->text);
}

void sema_error(Sema *sema, SourceLoc loc, const char *format, ...) {
    va_list args;
    va_start(args, format);
    if (!sema->muted)
        diag_report(sema->diag, SEVERITY_ERROR, WARN_GENERAL, loc, (SourceRange){0}, format, args);
    va_end(args);
}

bool sema_warning(Sema *sema, Warning warning, SourceLoc loc, const char *format, ...) {
    va_list args;
    va_start(args, format);
    bool shown = !sema->muted && diag_report(sema->diag, SEVERITY_WARNING, warning, loc,
                                             (SourceRange){0}, format, args);
    va_end(args);
    return shown;
}

void sema_note(Sema *sema, SourceLoc loc, const char *format, ...) {
    va_list args;
    va_start(args, format);
    if (!sema->muted && loc)
        diag_report(sema->diag, SEVERITY_NOTE, WARN_GENERAL, loc, (SourceRange){0}, format, args);
    va_end(args);
}

Expr *expr_error(Sema *sema, const Expr *expr, const char *format, ...) {
    va_list args;
    va_start(args, format);
    if (!sema->muted)
        diag_report(sema->diag, SEVERITY_ERROR, WARN_GENERAL, expr->loc, expr->range, format, args);
    va_end(args);
    return expr_invalid(sema, expr->loc);
}

bool expr_warning(Sema *sema, Warning warning, const Expr *expr, const char *format, ...) {
    va_list args;
    va_start(args, format);
    bool shown = !sema->muted && diag_report(sema->diag, SEVERITY_WARNING, warning, expr->loc,
                                             expr->range, format, args);
    va_end(args);
    return shown;
}

bool sema_fits_object(Sema *sema, uint64_t size, SourceLoc loc) {
    return limit_allows(sema->diag, loc, LIMIT_OBJECT_SIZE, size);
}

void sema_extension(Sema *sema, SourceLoc loc, const char *what) {
    if (!sema->extension)
        sema_warning(sema, WARN_PEDANTIC, loc, "ISO C does not allow %s", what);
}

void sema_newer_feature(Sema *sema, SourceLoc loc, Standard since, const char *what) {
    static const char *const names[] = {[STD_C99] = "C99", [STD_C11] = "C11", [STD_C23] = "C23"};
    if (sema->options->standard < since && !sema->extension)
        sema_warning(sema, WARN_PEDANTIC, loc, "ISO C does not allow %s before %s", what,
                     names[since]);
}

const char *sema_type_text(Sema *sema, const CType *type) {
    const char *written = ctype_spelling(sema->arena, type, false);
    const char *resolved = ctype_spelling(sema->arena, type, true);
    if (strcmp(written, resolved) == 0)
        return arena_printf(sema->arena, "'%s'", written);
    return arena_printf(sema->arena, "'%s' (aka '%s')", written, resolved);
}
