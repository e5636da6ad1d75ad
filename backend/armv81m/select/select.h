// Instruction selection: from legal IR to machine SSA.
#pragma once

#include "backend/armv81m/data.h"
#include "backend/armv81m/mir/mir.h"

// Fills `func`, which has its arena, machine and source but no block yet.
void select_function(Context *ctx, MFunc *func, const DataPlan *data);
