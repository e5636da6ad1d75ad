// GNU's and C23's attributes. The parser gathers all that belong to one declaration in an
// Attributes, which is then applied to its type and to what it declares.
#pragma once

#include "cc/front/sema/expr.h"

typedef enum { FORMAT_NONE, FORMAT_PRINTF, FORMAT_SCANF } FormatKind;

// A zeroed one is empty.
typedef struct {
    SourceLoc loc;          // of the latest
    uint32_t flags;         // AttrFlag
    uint32_t align;         // from `aligned`
    uint32_t alignas_bytes; // from _Alignas
    uint32_t vector_size;
    uint8_t mode_size;
    bool mode_is_float;
    bool has_refused_type; // so nothing more is said of what it declares
    bool is_packed, may_alias, is_transparent, base_pcs, value_in_regs, is_non_secure;
    const DeclExtras *extras; // may be NULL; shared, so copied to be changed
    Decl *cleanup;
} Attributes;

typedef struct {
    const Name *word; // if the first argument is a lone identifier; then it is not in `args`
    Expr **args;
    uint32_t count;
} AttributeArguments;

// Looks an attribute up, and says in `*takes_word` whether its first argument is an identifier and
// no expression. Warns and gives NULL if it is unknown. `scope` is NULL but in [[scope::name]].
const struct AttributeRow *attribute_find(Sema *sema, const Name *scope, const Token *name,
                                          bool is_standard_syntax, bool *takes_word);
void attribute_add(Sema *sema, Attributes *attributes, const struct AttributeRow *row,
                   SourceLoc loc, const AttributeArguments *arguments);
void attribute_set_asm_label(Sema *sema, Attributes *attributes, const Expr *string);
// Applies an argument of `optimize`, with or without its quotes (safeguard.c).
uint8_t safeguards_after(uint8_t safeguards, const char *text);
// For __has_attribute and __has_c_attribute.
uint32_t attribute_version(const char *scope, const char *name, bool is_standard_syntax);

// Applies `mode`, `vector_size` and what affects calls; with `names_type`, as in a typedef,
// `aligned` and `may_alias` too.
const CType *attribute_apply_to_type(Sema *sema, const Attributes *attributes, const CType *type,
                                     bool names_type);
void attribute_apply_to_decl(Sema *sema, const Attributes *attributes, Decl *decl);
// Makes the extras private to their owner, so that they may be changed.
DeclExtras *attribute_own_extras(Sema *sema, const DeclExtras **extras);
// The text of a plain string literal. Otherwise NULL, with an error that starts with `what`.
const char *attribute_string(Sema *sema, const Expr *expr, const char *what);
