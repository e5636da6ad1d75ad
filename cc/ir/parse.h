// Reads IR text, which docs/internals/ir.md describes.
#pragma once

#include "cc/ir/context.h"
#include "cc/ir/ir.h"

// Fills the empty `unit` from terminated text, whose first byte is at `base` (as `source_add_file`
// gives it; with 0, errors name no place). Uses `ctx->diag`, `ctx->names` and `ctx->scratch`.
// Text that doesn't parse or verify gets an error, and gives false; nothing then needs freeing.
bool ir_parse(Context *ctx, Unit *unit, const char *text, SourceLoc base);
