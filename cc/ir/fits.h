// Whether IR that was read from text can run on the target.
#pragma once

#include "cc/ir/context.h"
#include "cc/ir/unit.h"

// The passes make only what the target has, but text may have been printed for other hardware.
// Reports the first instruction of each function that needs a unit which the target lacks.
void ir_check_fits(Context *ctx, const Unit *unit);
