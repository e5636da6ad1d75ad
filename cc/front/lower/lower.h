// Turns the typed tree into IR. Only what the unit's roots lead to is lowered. Every local variable
// becomes a slot, for a later pass to promote, and calls take the shape that the ABI gives them.
#pragma once

#include "cc/front/options.h"
#include "cc/front/tree.h"
#include "cc/ir/context.h"
#include "cc/ir/ir.h"

// `tree` was parsed without errors. The result lives in `ctx->arena` and is never NULL; the caller
// sets its `source_name`. What mcc can't translate is reported through `ctx->diag`, and then the
// result must not be compiled further. Resets `ctx->scratch`.
Unit *lower_unit(Context *ctx, const LanguageOptions *language, const TranslationUnit *tree);
