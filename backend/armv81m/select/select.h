// Instruction selection: from legal IR to machine SSA.
#pragma once

#include "backend/armv81m/data.h"
#include "backend/armv81m/mir/mir.h"

// Fills `func`, which has its arena, machine and source but no block yet.
void select_function(Context *ctx, MFunc *func, const DataPlan *data);
// Reports the global variables whose registers can't be set aside.
void check_global_registers(Context *ctx, const Unit *unit);
// Reports the arguments and results, its own or its callees', that can't be passed as they must be.
bool check_conventions(Context *ctx, const Func *func);
