// Counted loops: which should run on the loop hardware, and the passes that shape them for it.
#pragma once

#include "cc/analysis/scev.h"
#include "cc/ir/pass.h"

// Gives one exit to a loop that has two counted ones.
extern const Pass join_bounds_pass;
// Chooses each loop's induction variables, and so its addressing.
extern const Pass induction_pass;
// Gives counted innermost loops `loop.iterations` and `loop.end`. It wants legal IR, in which every
// call can be seen, and leaves alone a loop that has them already.
extern const Pass hardware_loops_pass;
// Keeps in a register what one round loads or stores and the next would load again.
extern const Pass carry_loads_pass;

// The `loop.end` that the latch branches on, or NULL.
static inline Inst *loop_hardware_end(const Loop *loop) {
    const Inst *branch = loop->latch->last;
    return branch->op == OP_BRANCH ? value_match(inst_arg(branch, 0), OP_LOOP_END) : NULL;
}

bool loop_has_call(const Loop *loop);
// The count at the latch, if the loop hardware can keep it and would be worth starting.
const TripCount *loop_hardware_count(Scev *scev, const Loop *loop);
// Makes the latch take the back edge when `go_on` is true. Gives the condition that it had.
Value *loop_set_latch_condition(const Loop *loop, Value *go_on);
// Leads the entry edge through `count` copies of the loop's blocks, which are laid out before them.
// The exits must be closed. Unless `tests_between`, only the last copy keeps the latch's test.
// Gives that copy's back edge, or the entry edge if there is no copy, for the caller to redirect.
Edge *loop_chain_copies(Context *ctx, const Loop *loop, uint32_t count, bool tests_between);
// Makes a small scalar copy of the loop, which runs instead if any of `failures` is true. There
// must be at least one, in the preheader, and the exits must be closed.
void loop_add_fallback(Context *ctx, const Loop *loop, Value *const *failures, uint32_t count);
// Removes the loop's pure instructions and header parameters that only feed each other.
void loop_remove_dead_code(Context *ctx, const Loop *loop);
