// What must be forgotten when a load comes to run without its guard.
#pragma once

#include "cc/ir/ir.h"

// Drops the no-wrap promises that `address` is computed with. They may have held only under the
// guard, and a later pass could use them to remove the very clamp that keeps the load in bounds.
void address_drop_promises(const Value *address);
