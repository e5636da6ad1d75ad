// Runs passes, and around each does what the options ask: skip, time, dump and verify.
// Consecutive function passes run function by function, so that a function stays in the cache.
#pragma once

#include "cc/driver/options.h"
#include "cc/driver/stopwatch.h"
#include "cc/ir/pass.h"

// Reports any name in the options that is no pass's, and a required pass that they disable.
bool passes_check_names(Arena *arena, Diagnostics *diag, const PassOptions *options);

// Runs the IR passes on `unit`. For GOAL_OBJECT, GOAL_ASSEMBLY and GOAL_MIR it goes on to append
// that to `out`, and frees each body as soon as it can. Errors go to `ctx->diag`.
void passes_run(Context *ctx, const PassOptions *options, Stopwatch *watch, Unit *unit, Goal goal,
                Buffer *out);
