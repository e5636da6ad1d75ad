// The machine verifier. It stops with an internal error unless:
//  - edges, branch targets and `succ_args` agree, and each block ends as mir.h says;
//  - in SSA form, each register has one definition, which dominates its uses, and suits its
//  operands;
//  - after allocation, tied operands agree, and those that must not overlap don't;
//  - the mode has every instruction, and the flags are set before they are read;
//  - IT and VPT blocks are whole, and hold only what the architecture allows there.
// The encoder refuses any operand that an instruction can't take.
#pragma once

#include "backend/armv81m/mir/mir.h"

void mir_verify(Context *ctx, MFunc *func);
