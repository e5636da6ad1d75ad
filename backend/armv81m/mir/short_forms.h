// What an instruction on virtual registers needs of them to get a 16-bit encoding. These are quick
// guesses for the allocator's costs; the layout makes the real choice.
#pragma once

#include "backend/armv81m/mir/mir.h"

// Whether low registers would allow a 16-bit form that others don't.
bool is_short_if_low(const MInst *inst);
// Whether that form also needs the result in the first input's register.
bool is_short_if_updating(const MInst *inst);
// In bytes, once the registers are real.
unsigned guess_size(const MInst *inst);
