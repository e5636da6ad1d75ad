// The scalar optimiser's passes. docs/internals/optimiser.md says how they fit together.
#pragma once

#include "cc/ir/pass.h"

extern const Pass promote_pass;  // local variables become SSA values
extern const Pass simplify_pass; // see simplify.h
extern const Pass forward_pass;  // the same, and loads take the values of earlier accesses
extern const Pass cleanup_pass;  // simplifies what `legalise` leaves, and keeps it legal
extern const Pass restrict_pass;
extern const Pass if_convert_pass;
extern const Pass dead_store_pass;
extern const Pass contract_pass;
extern const Pass protect_pass; // the stack protector

extern const Pass rotate_pass;
extern const Pass hoist_pass;        // leaves empty blocks for `simplify`
extern const Pass unroll_early_pass; // spares the loops that the vectoriser may want
extern const Pass unroll_pass;

extern const Pass inline_pass;
extern const Pass force_inline_pass; // only what is `always_inline`
extern const Pass globals_pass;      // finds the local data that is never written, or never escapes
extern const Pass find_start_up_pass; // marks what may run before the FPU is on
extern const Pass confine_start_up_pass;
extern const Pass arguments_pass;
extern const Pass unused_pass;

extern const Pass demand_pass;
extern const Pass thread_pass;
extern const Pass thread_states_pass; // also goes round a loop's header, to a state machine's case
extern const Pass switch_pass;
extern const Pass unswitch_pass;
extern const Pass divide_pass;
extern const Pass byte_swaps_pass;
extern const Pass widen_accesses_pass;
extern const Pass tail_recursion_pass;
extern const Pass tail_calls_pass;
extern const Pass sink_pass;
// Unrolls short loops whose trip count is not constant, for the scheduler's sake.
extern const Pass overlap_rounds_pass;
// These two shorten the lives of loop counters, in legal IR.
extern const Pass step_back_pass;
extern const Pass step_late_pass;
extern const Pass far_offsets_pass;
extern const Pass settle_pass;
extern const Pass forbidden_calls_pass;
// Finds the constants that go round loops.
extern const Pass propagate_pass;
