// GNU's vector types: making them, and their operators, casts and builtins. Operands are values.
#pragma once

#include "cc/front/sema/expr.h"

// `type` with its innermost scalar made a vector of `size` bytes.
const CType *vector_derive(Sema *sema, const CType *type, uint32_t size, SourceLoc loc);

// Real types of one size and sign. So `int` is like `long`, and `__fp16` like `_Float16`.
bool lanes_are_alike(const CType *a, const CType *b);
bool vectors_are_alike(const CType *a, const CType *b);
// Whether one vector can be assigned to the other with no cast.
bool vector_converts_to(const Sema *sema, const CType *from, const CType *to);

// At least one operand is a vector. NULL if they don't suit the operator.
Expr *vector_binary(Sema *sema, ExprKind op, Expr *a, Expr *b, SourceLoc loc);
// At least one of the types is a vector.
Expr *vector_cast(Sema *sema, const CType *type, Expr *value);

// __builtin_shuffle, __builtin_shufflevector and __builtin_convertvector.
Expr *vector_shuffle(Sema *sema, Arguments arguments);
Expr *vector_pick_lanes(Sema *sema, Arguments arguments);
Expr *vector_convert_lanes(Sema *sema, Expr *operand, const CType *type);
