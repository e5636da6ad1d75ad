// An independent check of an allocation, after that of regalloc2. It knows only the code before and
// after. It works out which virtual registers each register and slot is sure to hold at each point,
// on every path, and requires each instruction to find its inputs where it now reads them.
#pragma once

#include "backend/armv81m/mir/mir.h"

typedef struct Original Original;

// Records the function in SSA form. Lifetime: that of `arena`.
Original *check_record(Arena *arena, const MFunc *func);
// `remade` gives, by the id of an added instruction, one more than the index of the virtual
// register whose definition it claims to repeat. Returns NULL, or what is wrong.
const char *check_allocation(const Original *original, const MFunc *func, const U32Vec *remade);
