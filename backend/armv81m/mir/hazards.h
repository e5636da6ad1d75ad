// Checks for what the architecture forbids, or gives wrong results for, though QEMU lets it pass.
#pragma once

#include "backend/armv81m/mir/mir.h"

// What is wrong with the instruction where it stands, or NULL. The function is allocated.
const char *minst_hazard(const MInst *inst);
