// Bundles after allocation: instructions that later passes see as one.
#pragma once

#include "backend/armv81m/mir/build.h"

// Glues the instructions from `first` to `last` behind a new header, which it returns. The header
// sums up what they do as seen from outside: a register that they define before reading is no use.
MInst *mir_bundle(MInst *first, MInst *last);
// The same summary, worked out afresh.
MEffects bundle_effects(const MInst *header);
