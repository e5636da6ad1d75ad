// In a correct program, poison arises only where an operation has come to run without its guard.
// That does no harm while the result goes unused. A pass that gives a value a new use must either
// show that it is not poison, or drop the promises that could make it so.
#pragma once

#include "cc/analysis/loops.h"

// Whether `value` can take the place of an `undef` that it is merged with. Poison can't: a
// bit-field that is then set in it would be lost.
bool may_stand_for_undef(const Value *value);

// Whether an i1 can be joined to its guard with `and` or `or`. Block parameters count as good: a
// bit tells range analysis nothing unless the guard holds too.
bool may_join_its_guard(const Value *condition);

// Drops the no-wrap promises that `value` is computed with. They may have held only under a guard,
// and a later pass could use them to remove a clamp, such as one that keeps a load in bounds.
void value_drop_promises(const Value *value);

// Does so for the test of each exit that another exit precedes, since its bound may have been
// hoisted. The count of such an exit then holds even if the loop never gets that far.
void loop_drop_exit_promises(const Loop *loop);
