// The vectoriser's passes, in the order that they run. docs/internals/vectoriser.md says how they
// work.
#pragma once

#include "cc/analysis/loops.h"
#include "cc/ir/pass.h"

// These put loops into shapes that can be vectorised.
extern const Pass reroll_pass, widen_counters_pass, separate_pass, carry_choices_pass;
// These two leave dead code behind, so `simplify` should follow.
extern const Pass vectorise_pass, jam_pass;

// Drops the scopes that `separate` gave, where they could be taken to hold between an outer loop's
// rounds. Call it before rounds are combined.
void separate_drop_loose_scopes(Func *func);
// Plans an innermost loop whose exits are closed, and drops the plan. It may leave dead code.
bool vectorise_would_take(Context *ctx, const Loop *loop);
// Offers each loop to `reshape`, which says if it changed the function, until `most` have changed.
// Does nothing where no vectors can follow.
void vectorise_reshape_loops(Context *ctx, Func *func, bool (*reshape)(Context *, const Loop *),
                             unsigned most);
