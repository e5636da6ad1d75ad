// The functions of builtins.def, and those that are generic in their types.
#pragma once

#include "cc/front/sema/expr.h"

// Whether a call of this undeclared name goes to `builtin_call`.
bool builtin_is_intrinsic(const char *name);
Expr *builtin_call(Sema *sema, const Name *name, Arguments arguments);
// For __has_builtin.
bool builtin_exists(const char *name);

// The type of the library function NAME or __builtin_NAME, or NULL.
const CType *builtin_library_type(Sema *sema, const char *name);
// The library function that __builtin_NAME stands for, or NULL.
Expr *builtin_library_function(Sema *sema, const Name *name, SourceLoc loc);
// What a direct call of `function` as `*type` is known to do. May give `*type` a prototype.
Builtin builtin_recognise(Sema *sema, Decl *function, bool by_prefix, uint32_t argument_count,
                          const CType **type);

// What to evaluate in place of `expr`, whose value is not used (printing.c).
Expr *builtin_plainer_printing(Sema *sema, Expr *expr);

Expr *builtin_va_arg(Sema *sema, Expr *list, TypeName type, SourceLoc loc);
// `place` is a part of an object at address zero.
Expr *builtin_offsetof(Sema *sema, Expr *place, SourceLoc loc);

// Those with no fixed signature (generic.c). `plain` is the name without "__builtin_".
bool builtin_is_generic(const char *plain);
Expr *builtin_generic_call(Sema *sema, const char *name, const char *plain, Arguments arguments);

// __atomic_* and __sync_* (atomic.c).
bool builtin_is_atomic(const char *name);
Expr *builtin_atomic_call(Sema *sema, const Name *name, Arguments arguments);
