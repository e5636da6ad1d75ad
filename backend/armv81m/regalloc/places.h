// Where each value is, once every piece has been placed.
#pragma once

#include "backend/armv81m/regalloc/allocator.h"

// Lists each value's stays, hands out spill slots, and decides when values are stored to them.
void settle_places(Allocator *a);
// The value must be live at `position`.
Place value_place(const Allocator *a, uint32_t value, uint32_t position);
// Where it is when it is in no register.
Place home_of_value(const Allocator *a, uint32_t value);
// Adds the move of `value` between two of its own places, unless its home has it already.
void add_own_move(const Allocator *a, MoveVec *moves, uint32_t value, Place to, Place from);

// edges.c
// Whether the edge is taken by a loop instruction, and so must stay as it is.
bool ends_hardware_loop(const MBlock *from, const MBlock *to);
// Adds the moves between blocks, and removes block arguments.
void resolve_edges(Allocator *a);
