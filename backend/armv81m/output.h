// Hands a finished function's instructions to the layout.
#pragma once

#include "backend/armv81m/data.h"
#include "backend/armv81m/dwarf/dwarf.h"
#include "backend/armv81m/mir/mir.h"

// NULL on success. Otherwise nothing was emitted, and the result is a loop's start or end that
// can't reach its target.
const MInst *output_function(Context *ctx, MFunc *func, Object *object, DataPlan *data,
                             Dwarf *dwarf);
