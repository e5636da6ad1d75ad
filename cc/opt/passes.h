// The scalar optimiser's passes. docs/internals/optimiser.md says how they fit together.
#pragma once

#include "cc/ir/pass.h"
