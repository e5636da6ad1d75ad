// The parser and checker's entry point: from a preprocessor's tokens to the typed tree.
#pragma once

#include "cc/front/tree.h"
#include "cc/ir/context.h"

struct Preprocessor;
struct FrontOptions;

// Reads `pp` to its end. Reports through `ctx->diag`, and allocates in `ctx->arena`. The result is
// never NULL, but may be lowered only if no error was reported.
TranslationUnit *parse_unit(Context *ctx, const struct FrontOptions *options,
                            struct Preprocessor *pp);
