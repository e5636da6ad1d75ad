// The checker's state, its scopes and its diagnostics. The parser calls the checker once for each
// construct that it recognises, and gets back a finished part of the tree. After an error the
// checker gives CTYPE_ERROR or EXPR_ERROR, about which nothing more is ever said.
#pragma once

#include "cc/front/options.h"
#include "cc/front/tree.h"
#include "cc/ir/context.h"
#include "cc/support/limits.h"

// What a name means in one scope, as an ordinary identifier or as a tag.
typedef struct Binding {
    const Name *name;
    Decl *decl;
    Tag *tag;
    const CType *enum_type; // of an enumerator
    SourceLoc loc;
    uint32_t depth;
    struct Binding *shadowed, *next;
} Binding;

typedef struct {
    Binding *ordinary, *tag;
    Decl *linked; // the entity with linkage that has this name, visible or not
    CLabel *label;
    const Member *member;    // the latest of this name, to find duplicates
    const Tag *member_owner; // the outermost struct that `member` was counted in
    uint32_t reported_in;    // where it was last found undeclared: 1, or 2 + a function's id
    const struct Overloads *overloads; // once it has been looked for among the intrinsics
    bool is_unknown_type;              // has been reported as one
} NameInfo;

// A region that no jump may enter: the scope of a variably modified name, or a statement
// expression.
typedef struct Fence {
    const Decl *decl; // NULL for a statement expression
    SourceLoc loc;
    const struct Fence *outer;
} Fence;

typedef struct LabelScope {
    const Fence *fence; // where the label stands
    CLabel *shadowed, *next_in_scope;
} LabelScope;

// The parser keeps each on its stack.
typedef struct Scope {
    Binding *bindings; // newest first
    CLabel *labels;    // from __label__
    uint32_t depth;    // 0 for the file
    bool is_prototype;
    const Decl *guard; // on entry
    const Fence *fence;
    struct Scope *outer;
} Scope;

typedef struct {
    Stmt *stmt;
    const Decl *guard;
} JumpTarget;

typedef struct {
    Stmt *stmt;
    const Fence *fence;
} PendingGoto;

typedef struct {
    Decl *decl; // NULL outside a function
    FunctionBody *body;
    const CType *result;
    const Decl *guard;
    const Fence *fence;
    JumpTarget on_break, on_continue;
    Stmt *switch_stmt;
    const Fence *switch_fence;
    VEC(PendingGoto) gotos;
    const CString *name;    // __func__
    uint32_t stmt_count;    // for Stmt.id
    uint32_t entry_count;   // labels so far, and cases of the switches still open
    uint32_t errors_before; // the unit's, when the declaration began
    bool has_skipped_text;  // after a syntax error
} FunctionState;

// From `#pragma weak` and `#pragma redefine_extname`, which may precede the declaration.
typedef struct {
    const Name *name, *other;
    SourceLoc loc;
    bool is_weak;
} SymbolPragma;

typedef struct Sema {
    Context *ctx;
    const LanguageOptions *options;
    Arena *arena;
    Diagnostics *diag;
    struct Preprocessor *pp;
    TranslationUnit *unit;
    CTypeTable *types;

    VEC(NameInfo *) names; // by Name.id
    Scope *scope;
    FunctionState function;
    VEC(Decl *) early_locals; // hidden variables made before the function's body was seen
    VEC(SymbolPragma) symbol_pragmas;
    uint8_t safeguards; // from #pragma GCC optimize
    Binding *spare_bindings;
    const struct IntrinsicTypes *intrinsic_types; // NULL until arm_mve.h is included

    bool muted;                // while the parser unwinds from a syntax error
    uint32_t unevaluated;      // depth of operands that never run, such as that of sizeof
    uint32_t extension;        // depth of __extension__
    uint32_t stmt_depth;       // of the statement being built
    uint32_t deepest;          // the longest path so far, from the function's body to a leaf
    uint32_t suggestions_left; // each one looks at every name
} Sema;

void sema_init(Sema *sema, Context *ctx, const LanguageOptions *options, Scope *file_scope);
// Completes tentative definitions, settles `inline` and aliases, and reports what is unused.
void sema_finish_unit(Sema *sema);

static inline const CType *sema_basic(const Sema *sema, CTypeKind kind) {
    return sema->types->basic[kind];
}

// ---- Scopes ----

NameInfo *scope_info(Sema *sema, const Name *name);
void scope_enter(Sema *sema, Scope *scope);
// Reports the scope's unused variables.
void scope_leave(Sema *sema);
// Those of the innermost scope. NULL if there are none, or no debugger is to hear of them.
const DeclaredNames *scope_declared_names(Sema *sema);
// The caller sets the result's `decl` or its `tag`.
Binding *scope_bind(Sema *sema, const Name *name, SourceLoc loc, bool is_tag);

static inline Binding *scope_find(const Sema *sema, const Name *name) {
    const NameInfo *info = name->id < sema->names.count ? sema->names.items[name->id] : NULL;
    return info ? info->ordinary : NULL;
}

typedef enum { SUGGEST_VALUE, SUGGEST_FUNCTION, SUGGEST_TYPE } SuggestKind;
// "; did you mean 'x'?", or an empty string.
const char *scope_suggestion(Sema *sema, const Name *typed, SuggestKind kind);
const char *sema_suggestion_text(Sema *sema, const Suggestion *suggestion);
// Adds a note if a standard header declares the name.
void sema_note_header(Sema *sema, const Name *name, SourceLoc loc);
// NULL unless a standard header declares the name.
const char *sema_header_for(const Name *name);

// ---- Diagnostics ----

void sema_error(Sema *sema, SourceLoc loc, const char *format, ...) PRINTF_LIKE(3, 4);
bool sema_warning(Sema *sema, Warning warning, SourceLoc loc, const char *format, ...)
    PRINTF_LIKE(4, 5);
void sema_note(Sema *sema, SourceLoc loc, const char *format, ...) PRINTF_LIKE(3, 4);
// Returns an EXPR_ERROR.
Expr *expr_error(Sema *sema, const Expr *expr, const char *format, ...) PRINTF_LIKE(3, 4);
bool expr_warning(Sema *sema, Warning warning, const Expr *expr, const char *format, ...)
    PRINTF_LIKE(4, 5);
// False, with an error, if an object can't be so large.
bool sema_fits_object(Sema *sema, uint64_t size, SourceLoc loc);
// For -Wpedantic: `what` is an extension, or is not in the standard before `since`.
void sema_extension(Sema *sema, SourceLoc loc, const char *what);
void sema_newer_feature(Sema *sema, SourceLoc loc, Standard since, const char *what);
// In quotes, with what any typedef stands for.
const char *sema_type_text(Sema *sema, const CType *type);
