// Warnings about code that is valid but probably wrong. Nothing here changes the tree.
#pragma once

#include "cc/front/sema/expr.h"

void warn_unused_local(Sema *sema, const Decl *decl);
void warn_unused_global(Sema *sema, const Decl *decl);
// A function's definition, which is not yet marked as one.
void warn_definition(Sema *sema, const Decl *function, bool had_prototype, bool is_prototype);
void warn_shadow(Sema *sema, const Decl *decl);
// Also the error for `unavailable`.
void warn_deprecated(Sema *sema, const Decl *decl, SourceLoc loc);
void warn_unused_value(Sema *sema, const Expr *expr);
void warn_condition(Sema *sema, const Expr *condition);
// `a` and `b` are as written.
void warn_precedence(Sema *sema, ExprKind op, const Expr *a, const Expr *b);
// `node` is a binary operator on numbers, not yet folded; `a` and `b` are only promoted.
void warn_operands(Sema *sema, const Expr *node, const Expr *a, const Expr *b);
// An implicit conversion of the value to an arithmetic type.
void warn_conversion(Sema *sema, const Expr *value, const CType *type);
void warn_bit_field_value(Sema *sema, const Expr *value, const Member *field);
void warn_double_promotion(Sema *sema, const Expr *value, const CType *type);
void warn_switch(Sema *sema, const Stmt *stmt, const CType *written_type);
void warn_returned_address(Sema *sema, const Expr *value);

// -Wformat, for a call with converted arguments (format.c).
void warn_format(Sema *sema, const Decl *function, Arguments arguments);
// -Wreturn-type and -Wuninitialized, for the function just finished (flow.c).
void warn_flow(Sema *sema, const Decl *function);
