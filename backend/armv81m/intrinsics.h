// The table of the intrinsics of arm_mve.h.
#pragma once

#include "cc/ir/intrinsic.h"

// Ends with a row that has no name.
extern const IntrinsicRow mve_intrinsics[];
