// Rough sizes of IR, in machine instructions, for the passes that trade size against time.
#pragma once

#include "cc/ir/ir.h"

// What folds into a neighbour, such as a constant offset or the extension of a load, is free.
unsigned inst_size(const Inst *inst);
unsigned block_size(const Block *block);
unsigned blocks_size(const BlockVec *blocks);
// The same as `inst_size`, but in cycles, and so more for a division.
unsigned inst_time(const Inst *inst);
