// --check-passes: interprets the IR before the first pass and after each, and names the first pass
// that changes the result. It runs `main`; failing that, each function that another unit could
// call, on generated arguments. A run that is undefined at the start proves nothing, and is left
// out. Remarks say what could not be checked.
#pragma once

#include "cc/ir/context.h"
#include "cc/ir/unit.h"

typedef struct PassCheck PassCheck;

// Lives in `ctx->arena`.
PassCheck *pass_check_start(Context *ctx, const Unit *unit);
// Call it once the pass has been through every function, since `legalise` changes signatures. A
// changed result is an error.
void pass_check_after(PassCheck *check, const char *pass_name);
// Says how much was checked.
void pass_check_finish(const PassCheck *check);
