// The two halves of turning local variables into SSA values.
#pragma once

#include "cc/ir/context.h"
#include "cc/ir/ir.h"

// The one type with which the whole slot is only ever loaded and stored; else TYPE_VOID.
Type slot_scalar_type(const Slot *slot);
// Replaces the slot by a scalar one for each of its parts, if all its accesses are at constant
// offsets. Says whether it did.
bool slot_split(Context *ctx, Func *func, Slot *slot);
// The `promote` pass: splits and promotes what it can.
void promote_slots(Context *ctx, Func *func);
