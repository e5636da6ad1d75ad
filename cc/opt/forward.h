// Finds the value that a load would give in earlier loads and stores.
#pragma once

#include "cc/analysis/alias.h"
#include "cc/ir/build.h"
#include "cc/ir/context.h"

typedef struct Forwarder Forwarder;

// Lives in the scratch arena, for as long as no block is added.
Forwarder *forwarder_new(Context *ctx, Func *func);
// Says whether a load or store is needless. If so a load's uses have been replaced, and the caller
// removes it. It may add instructions and parameters, but no block.
bool forward_access(Forwarder *f, Inst *access);
