// Evaluates expressions at compile time, with the target's widths and float formats. It goes
// beyond C's constant expressions as far as GCC does: it reads `const` objects and string
// literals, compares and subtracts addresses, and knows the simple builtins.
#pragma once

#include "cc/front/tree.h"

// A scalar: `bits` as in EXPR_INT or EXPR_FLOAT, or an offset from `base` if that is set.
typedef struct {
    uint64_t bits;
    uint64_t imaginary; // of a complex number
    AddressBase base;
} CConstant;

static inline bool constant_is_address(const CConstant *constant) {
    return constant->base.decl || constant->base.string || constant->base.label;
}

// False if the scalar value `expr` is not constant, or evaluating it would have an effect.
// Reports nothing. Takes time in proportion to the expression's size.
bool constant_evaluate(const Expr *expr, CConstant *result);
// The same where C demands a constant, so that a __builtin_constant_p in doubt is 0.
bool constant_require(const Expr *expr, CConstant *result);
// The same, but reads no object.
bool constant_evaluate_pure(const Expr *expr, CConstant *result);
// Like `constant_evaluate`, for a condition.
bool constant_condition(const Expr *expr, bool *result);
