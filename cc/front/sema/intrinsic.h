// Calls of the target's intrinsics. Nothing is declared beforehand: a name is looked up in the
// target's table when it is first called.
#pragma once

#include "cc/front/sema/expr.h"
#include "cc/ir/intrinsic.h"

// All that one name can mean.
typedef struct Overloads {
    VEC(Intrinsic) members;
    bool is_polymorphic;
} Overloads;

// For the pragma in arm_mve.h, which comes after the types. `prefixed` allows only `__arm_` names.
void intrinsics_enable(Sema *sema, bool prefixed, SourceLoc loc);
// NULL unless the name is that of an enabled intrinsic.
const Overloads *intrinsic_find(Sema *sema, const Name *name);
// Reports it, and gives true, if the name is a type that arm_mve.h has only in other modes.
bool intrinsic_report_missing_type(Sema *sema, const Name *name, SourceLoc loc);
Expr *intrinsic_call(Sema *sema, const Name *name, const Overloads *overloads, Arguments arguments);

// ---- intrinsic_names.c ----

Overloads intrinsic_overloads(Arena *arena, const IntrinsicRow *table, const char *name);
// The element of the vector or scalar that a letter of its signature stands for.
Element intrinsic_letter_element(Intrinsic intrinsic, char letter);
