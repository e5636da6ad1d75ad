// The limits that keep any input from exhausting the stack, memory or the user's patience. Each row
// of limits.def gives a value, MAX_..., and a name to report it by, LIMIT_...
#pragma once

#include "cc/support/diag.h"

enum {
#define LIMIT(id, most, what) MAX_##id = (most),
#include "cc/support/limits.def"
#undef LIMIT
};

typedef enum {
#define LIMIT(id, most, what) LIMIT_##id,
#include "cc/support/limits.def"
#undef LIMIT
} Limit;

// The fatal error that names the limit.
void limit_report(Diagnostics *diag, SourceLoc loc, Limit limit);
// False, with that error, if `amount` is over the limit.
bool limit_allows(Diagnostics *diag, SourceLoc loc, Limit limit, uint64_t amount);
