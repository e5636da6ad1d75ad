// The vectoriser's passes, in the order that they run. docs/internals/vectoriser.md says how they
// work.
#pragma once

#include "cc/ir/pass.h"

// These two put loops into shapes that can be vectorised.
extern const Pass separate_pass, carry_choices_pass;
// These two leave dead code behind, so `simplify` should follow.
extern const Pass vectorise_pass, jam_pass;
