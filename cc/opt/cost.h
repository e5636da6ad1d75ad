// Rough sizes of IR, in machine instructions, for the passes that trade size against time.
#pragma once

#include "cc/ir/ir.h"

// What folds into a neighbour, such as a constant offset or the extension of a load, is free.
unsigned cost_of_inst(const Inst *inst);
unsigned cost_of_block(const Block *block);
unsigned cost_of_blocks(const BlockVec *blocks);
// The same as `cost_of_inst`, but in cycles, and so more for a division.
unsigned cost_in_cycles(const Inst *inst);
