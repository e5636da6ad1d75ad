// Under -g, describes the unit for a debugger as it is lowered. It only looks on: it makes no
// symbol, slot or instruction.
#pragma once

#include "cc/front/lower/lowering.h"
#include "cc/ir/debug_point.h"

typedef struct Describer {
    UnitLowering *owner;
    DebugUnit *debug;
    bool has_variables; // and types: not with -g1
    Map types;          // by the address of a CType or Tag
    Map derived;        // by kind and base
    DebugType *basic[CTYPE_LONG_DOUBLE + 1];
    VEC(const Tag *) unfilled;
    VEC(struct StaticLocal) static_locals;
    struct BodyDescriber *body; // of the function that is being described
} Describer;

// These four are for `lower_unit` and `lower_function`.
void describe_begin_unit(UnitLowering *u);
void describe_end_unit(UnitLowering *u);
// Call the first once the parameters are lowered.
void describe_begin_body(Lowering *l);
void describe_end_body(Lowering *l);
// The code that is lowered between these belongs to the block.
void describe_enter_block(Lowering *l, const Stmt *block);
void describe_leave_block(Lowering *l, const Stmt *block);

// describe_type.c
const DebugType *describe_type(Describer *d, const CType *type);
// Describes the members of every struct, union and enum that has been met.
void describe_members(Describer *d);
// The variable that holds the length of an array, or NULL if it is another function's.
const DebugVariable *describe_length(Describer *d, const Decl *length);
