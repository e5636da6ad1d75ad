// The vectoriser's passes. docs/internals/vectoriser.md says how they work.
#pragma once

#include "cc/ir/pass.h"

// It leaves dead code behind, so `simplify` should follow.
extern const Pass vectorise_pass;
extern const Pass jam_pass;
