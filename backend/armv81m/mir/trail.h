// What selection and allocation leave behind under -g, so that the IR's values and slots can be
// found in the final code. See also `MOperand.origin` and `MBlock.arrivals`.
#pragma once

#include "backend/armv81m/mir/mir.h"

typedef struct Trail {
    Reg *regs;              // by value id; REG_NONE for one that was never computed
    uint32_t *slot_objects; // by slot id: one more than its frame object, or 0
    Reg *originals;         // by `vreg_index`: the register that it is a copy of, or REG_NONE
} Trail;

// Call it just before allocation.
void trail_find_copies(MFunc *func);
// The one name for a virtual register and all its copies, most of which allocation will remove.
Reg trail_original(const Trail *trail, Reg reg);
