// One operation on constants, as the target would do it. Operands are numbers, never addresses.
#pragma once

#include "cc/front/sema/constant.h"

typedef enum {
    FOLD_EXACT,
    FOLD_OVERFLOW,  // there is a result, wrapped or saturated, but C does not define it
    FOLD_BAD_SHIFT, // there is a result, but the machine's might differ
    FOLD_NONE,      // division by zero
} FoldStatus;

// Cuts `bits` to an integer or pointer type and extends it again, as in an EXPR_INT.
uint64_t arithmetic_wrap(const CType *type, uint64_t bits);
bool arithmetic_is_true(const CType *type, const CConstant *value);
// Whether the integer `bits` of type `from` has the same value in type `to`.
bool arithmetic_fits(const CType *from, uint64_t bits, const CType *to);
FoldStatus arithmetic_convert(const CType *from, const CType *to, CConstant *value);
// Applies the operator of `expr`, from EXPR_NEG to EXPR_GE. The result replaces `a`.
FoldStatus arithmetic_apply(const Expr *expr, CConstant *a, const CConstant *b);
// The value of an EXPR_BUILTIN or known call from those of its first two arguments, if it has one.
bool arithmetic_builtin(const Expr *call, CConstant *a, const CConstant *b);
