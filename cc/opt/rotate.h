// Loop rotation, for the passes that choose their own loops.
#pragma once

#include "cc/analysis/loops.h"

// Moves the test that ends each loop's header to the bottom, and simplifies the function. The loops
// must be simple, and each header must end in a branch that can leave.
void loops_rotate(Context *ctx, Func *func, const LoopVec *loops);
