// What the two halves of the `hoist` pass know of the current loop.
#pragma once

#include "cc/analysis/alias.h"
#include "cc/analysis/loops.h"

enum { MAX_ACCESSES = 96 }; // with more, `accesses` is incomplete

typedef struct {
    Context *ctx;
    Func *func;
    const DomTree *tree;
    Aliases aliases;
    bool made_slots;

    const Loop *loop;
    InstVec accesses;   // whatever reads or writes memory in the loop
    const Block *floor; // blocks that dominate this one run in every round that ends
    bool may_stop;      // it holds a call that need not return, or a cycle that need not end
    bool has_volatile;
} Hoister;

// Keeps in a fresh slot each place in memory that the loop reaches by one invariant address alone.
// If it sets `made_slots`, `promote_slots` must follow, and turns those into SSA values.
void hoist_places(Hoister *h);
