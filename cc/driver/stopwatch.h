// --time-passes: the time and memory that each stage of compilation takes.
#pragma once

#include "cc/support/vec.h"

typedef struct {
    const char *name;
    uint32_t runs;
    double seconds;
    size_t peak_bytes;
} StageCost;

// Set `arena` to turn it on. A zeroed one is off, and costs nothing.
typedef struct {
    Arena *arena;
    double last_lap;
    VEC(StageCost) stages;
} Stopwatch;

// Starts a lap.
void stopwatch_restart(Stopwatch *watch);
// Charges the lap to `stage`, which ended with `bytes` in its arenas, and starts the next.
void stopwatch_lap(Stopwatch *watch, const char *stage, size_t bytes);
// Prints a table to standard error.
void stopwatch_report(const Stopwatch *watch);
