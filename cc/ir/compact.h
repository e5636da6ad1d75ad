// Reclaims the memory of what has been removed from a function, by copying the rest. That also puts
// the code in layout order, which makes walks over a large function faster.
#pragma once

#include "cc/ir/ir.h"

// Values for `least`: for a function that is put aside while others are compiled, and for one that
// is between two passes.
enum { FEWEST_RECLAIMED = 24, FEWEST_RECLAIMED_IN_PASSING = 2000 };

// Does nothing unless at least `least` instructions, and a good share of all, have been removed
// since the last time. Ids and the order of uses stay as they were, so no output changes. Every
// pointer to a block, instruction, edge, result or parameter is stale afterwards, as are the
// analyses.
void func_compact(Func *func, uint32_t least);
