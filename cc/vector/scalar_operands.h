// Keeps in core registers the floats that only vector instructions compute with.
#pragma once

#include "cc/ir/pass.h"

extern const Pass scalar_operands_pass;
