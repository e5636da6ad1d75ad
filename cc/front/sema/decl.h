// Checks declarations: merges each with those before it, and defines structs, unions and enums.
#pragma once

#include "cc/front/sema/attribute.h"

typedef enum {
    CLASS_NONE,
    CLASS_TYPEDEF,
    CLASS_EXTERN,
    CLASS_STATIC,
    CLASS_AUTO,
    CLASS_REGISTER,
} StorageClass;

// One declarator with its specifiers.
typedef struct {
    const Name *name; // may be NULL for a parameter or member
    SourceLoc loc;
    const CType *type;
    StorageClass storage_class;
    bool is_thread, is_inline;
    bool is_definition; // an initialiser or a body follows
    Attributes attributes;
} Declaration;

// ---- Objects, functions and typedefs (decl.c) ----

Decl *decl_new(Sema *sema, DeclKind kind, const Name *name, const CType *type, SourceLoc loc);
void decl_bind(Sema *sema, Decl *decl);
// Binds a name that has no linkage, unless the scope has it already.
void decl_bind_new(Sema *sema, Decl *decl);
void decl_add_local(Sema *sema, Decl *decl);
Decl *decl_hidden(Sema *sema, Storage storage, const CType *type, SourceLoc loc);
// The function with linkage of this name, made if need be, but not brought into scope.
Decl *decl_implicit_function(Sema *sema, const Name *name, const CType *type, SourceLoc loc);
// Never NULL. After an error, the result may be one that nothing else refers to.
Decl *decl_declare(Sema *sema, Declaration *declaration);
// Ends the declarator, after any initialiser. Gives the STMT_DECL of an automatic variable.
Stmt *decl_finish(Sema *sema, Decl *decl, const Declaration *declaration);
// The parameter is in scope if it has a name, but belongs to no function yet.
Decl *decl_parameter(Sema *sema, Declaration *declaration);

// ---- Derived types (derive.c). `loc` is for errors. ----

// The type itself, or after an error CTYPE_ERROR.
const CType *derive_within_limits(Sema *sema, const CType *type, SourceLoc loc);
const CType *derive_qualified(Sema *sema, const CType *type, unsigned quals, SourceLoc loc);
const CType *derive_pointer(Sema *sema, const CType *pointee, SourceLoc loc);
// `length` may be NULL. A variable one's evaluation is appended to `*sizes`.
const CType *derive_array(Sema *sema, const CType *element, Expr *length, bool is_star,
                          SourceLoc loc, Expr **sizes);

typedef struct {
    Decl **decls; // of an old-style list, with only names
    uint32_t count;
    bool is_prototype, is_variadic;
    Expr *sizes;       // to evaluate on entry, if this begins a definition
    Binding *declared; // copies of the tags and enumerators that the list declared
    SourceLoc star;    // of a `[*]` in one of their types, or 0
} Parameters;

const CType *derive_function(Sema *sema, const CType *result, const Parameters *parameters,
                             SourceLoc loc);

// ---- Function definitions (function.c) ----

// Declares the function and enters `scope`, which holds its parameters. Old-style parameters have
// their types by now. Returns the statements that must open the body.
Stmt *function_begin(Sema *sema, Declaration *declaration, Parameters *parameters, Scope *scope);
void function_end(Sema *sema, Stmt *body, SourceLoc close);

// ---- Tags (tag.c) ----

typedef enum { TAG_MENTION, TAG_FORWARD, TAG_DEFINITION } TagUse;
Tag *tag_declare(Sema *sema, CTypeKind kind, const Name *name, SourceLoc loc, TagUse use);
// `width` is NULL unless it is a bit-field.
void tag_add_member(Sema *sema, Tag *tag, Declaration *declaration, Expr *width);
void tag_finish_record(Sema *sema, Tag *tag, const Attributes *attributes, uint32_t pack_limit);
// C23's `enum e : type`.
void tag_fix_underlying_type(Sema *sema, Tag *tag, const CType *type, SourceLoc loc);
// `value` may be NULL.
void tag_add_enumerator(Sema *sema, Tag *tag, Declaration *declaration, Expr *value);
void tag_finish_enum(Sema *sema, Tag *tag, const Attributes *attributes);
