// Runs a program, or one function on generated arguments, in the interpreter, and describes all
// that a pass must preserve. A trial can be repeated after any pass, `legalise` included.
#pragma once

#include "cc/ir/interpret.h"

typedef struct {
    const Symbol *function;     // NULL for the whole program
    const Signature *signature; // the function's, before any pass
    uint32_t seed;              // chooses its arguments, and what its pointers point to
} Trial;

typedef struct {
    RunStatus status;
    // One fact to a line, such as "returns 0x7". For a run that did not end properly, the reason.
    const char *text;
    SourceLoc loc; // where such a run stopped
    uint64_t steps;
    // It did something for which the IR allows several results: a float operation that may be fused
    // or reordered, or that gave a NaN, or `is_constant`.
    bool has_latitude;
} Observation;

static inline bool observation_is_complete(const Observation *seen) {
    return seen->status <= RUN_ABORTED;
}

// For IR that no pass has changed. It holds the IR to its `inbounds` promises, and gives
// RUN_UNSUPPORTED if the outcome moves with the addresses of objects or with uninitialised memory.
Observation trial_run_first(Arena *arena, const Unit *unit, const Trial *trial,
                            uint64_t step_limit);
Observation trial_run_again(Arena *arena, const Unit *unit, const Trial *trial,
                            uint64_t step_limit);
