// The passes make only vector IR that selection has instructions for. Text can hold any.
#pragma once

#include "cc/ir/context.h"
#include "cc/ir/unit.h"

// Reports the first vector type, operation or intrinsic in each function that can't be selected.
void check_vector_forms(Context *ctx, const Unit *unit);
