// The proof that a loop's VCTP may become implicit, and the rewriting that follows from it.
#pragma once

#include "backend/armv81m/mir/loops.h"

typedef struct TailProver TailProver;

// A loop from ELEMENTS_START to ELEMENTS_END, in machine SSA.
typedef struct {
    MInst *start, *end;
    MBlock *header;
    uint32_t position; // of the counter among the header's parameters
} ElementLoop;

// Requires: `mir_scan_vregs` has run. Loops may then be rewritten in any order.
TailProver *tail_prover_new(Context *ctx, MFunc *func);
// If the loop would do the same with all its vector instructions under its `active_mask`, takes
// that mask off them, marks the registers whose other lanes don't matter, and returns NULL. The
// caller must then make it a DLSTP loop. Otherwise it changes nothing, and says why.
const char *tail_try_predicate(TailProver *prover, const ElementLoop *loop);
// For a loop whose count is a multiple of its lanes, so that the mask is never off.
void tail_drop_idle_masks(TailProver *prover, const ElementLoop *loop);
