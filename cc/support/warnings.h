// What the printer of diagnostics needs to know of warnings. Others use diag.h.
#pragma once

#include "cc/support/diag.h"

// What the flags and pragmas make of `warning` at `loc`.
DiagAction warning_action(const Diagnostics *diag, Warning warning, SourceLoc loc);
// Without the -W. Empty if it has no flag.
const char *warning_name(Warning warning);
