// The cache of a function's control-flow analyses. Each is computed when asked for, and again once
// `cfg_version` has moved on. A stale one stays readable until `analyses_discard`, and knows
// nothing of blocks made after it.
#pragma once

#include "cc/analysis/loops.h"
#include "cc/ir/pass.h"

typedef struct Analyses {
    uint32_t version; // the `cfg_version` that the rest describes
    DomTree *dom;
    LoopForest *loops;
    bool all_reachable, loops_are_simple;
} Analyses;

// The cache, emptied if it was stale.
Analyses *analyses_of(Func *func);
// Reshapes the function as `needs` (see pass.h) demands. A pass may call it again at any time, and
// it costs nothing if no edge has changed.
void analyses_prepare(Context *ctx, Func *func, unsigned needs);
// Frees what is stale.
void analyses_discard(Func *func);
