// The predefined macros that describe the target, as the ACLE and GCC name them.
#pragma once

#include "backend/armv81m/machine.h"

// Ends with a null name.
const TargetMacro *machine_macros(Arena *arena, const Machine *machine, const MachineFlags *flags);
