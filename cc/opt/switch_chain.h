// Gathers a chain of tests of one value into a `switch`.
#pragma once

#include "cc/ir/context.h"
#include "cc/ir/ir.h"

// Says whether `block` started a chain that was worth it. The old tests are left unreachable.
bool switch_from_chain(const Context *ctx, Block *block);
