// Checks the IR's invariants, which verify.c lists. It relies on no analysis that a pass could have
// left stale.
#pragma once

#include "cc/ir/ir.h"

// The first fault found. `message` is NULL if there is none, and otherwise lives in `scratch`.
typedef struct {
    const char *message;
    const Block *block; // may be NULL
    const Inst *inst;   // may be NULL
} IrFault;

IrFault ir_find_fault(const Func *func, Arena *scratch);
// Checks a symbol's own fields and data, but not its body. NULL if all is well.
const char *ir_find_symbol_fault(const Symbol *symbol);

// A fault is an internal error here, and the function is printed with it.
void ir_verify_func(const Func *func, Arena *scratch);
// Every symbol, and every body that is still there.
void ir_verify_unit(const Unit *unit, Arena *scratch);
