// Chooses how to vectorise a kernel. Each version of it is written out for every number of lanes,
// and the cheapest plan that is safe is kept if it beats the scalar loop.
#pragma once

#include "cc/vector/widen.h"

// The plan has no blocks if the loop should stay scalar; the kernel's remark then says why.
Plan plan_kernel(const Kernel *kernel);
// What the user calls the memory of a footprint.
const char *footprint_name(const Kernel *kernel, unsigned index);
