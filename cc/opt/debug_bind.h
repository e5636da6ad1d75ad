// Records in each instruction's debug point the values that promotion gives the variables there.
// It follows promotion's walk of the dominator tree.
#pragma once

#include "cc/ir/ir.h"

typedef struct Binder Binder;

// NULL if the function has no debug information. Lifetime: that of `arena`.
Binder *binder_new(Arena *arena, Func *func);
// Adds a slot that is being promoted, whose value the walk keeps in `*current`. Without
// `has_params`, blocks where its values meet get no parameter for it.
void binder_add(Binder *binder, const Slot *slot, Value *const *current, bool has_params);
void binder_enter(Binder *binder, Block *block);
// Says that the walk has passed a store.
void binder_note_store(Binder *binder, const Slot *slot);
// The new `loc` of an instruction that the walk has reached.
SourceLoc binder_stamp(Binder *binder, SourceLoc loc);
