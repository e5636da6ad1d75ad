// What the pass manager knows of a pass.
#pragma once

#include "cc/ir/context.h"
#include "cc/ir/ir.h"

struct MFunc;

// What a pass on IR functions can ask for. The manager calls `analyses_prepare` with `needs` before
// the pass, and `analyses_discard` after it. Each of these includes those above it.
enum {
    DOMINATORS = 1 << 0, // which includes removing unreachable blocks
    LOOPS = 1 << 1,
    // Each loop has a preheader that only jumps to it, one back edge, and exit blocks that only the
    // loop leads to.
    SIMPLE_LOOPS = 1 << 2,
};

// Its scope is that of the one function that is set.
typedef struct Pass {
    const char *name;
    void (*run)(Context *ctx, Func *func);
    void (*run_on_unit)(Context *ctx, Unit *unit);
    void (*run_on_machine)(Context *ctx, struct MFunc *func);
    unsigned needs;
    bool required; // the code is wrong or can't be emitted without it, so it is never skipped
} Pass;
