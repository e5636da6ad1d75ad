// Closed form, in which whatever is live is named on the edges, and the way back from it.
// Nothing here changes the graph of blocks, but for removing unreachable ones where it says so.
#pragma once

#include "cc/ir/ir.h"

// Makes every block use only constants, its own parameters and its own results, and sets
// `is_closed`. Removes unreachable blocks. Takes time in proportion to what it adds.
// A block whose address is taken can have no parameters, so it alone may use others' values.
void ir_close_func(Func *func, Arena *scratch);

// Makes the values defined in `blocks` reach the rest of the function only as arguments on the
// edges that leave the set. The set can then be cloned, exit edges and all, with no other repair.
// Every block must be reachable. False, with nothing changed, if a block whose address is taken
// would need a parameter.
bool ir_close_exits(Block *const *blocks, uint32_t count, Arena *scratch);

// Removes the block parameters that nothing needs and those that only ever receive one value,
// cycles of either kind included, and clears `is_closed`. Says whether any went. Near-linear.
// Where there are parameters, it removes unreachable blocks first.
bool ir_prune_params(Func *func, Arena *scratch);
