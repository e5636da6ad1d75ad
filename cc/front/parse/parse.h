// The parser and checker's entry point: from a preprocessor's tokens to the typed tree.
#pragma once

#include "cc/front/pp/preprocess.h"
#include "cc/front/tree.h"

// Reads `pp` to its end. Reports through `ctx->diag`, and allocates in `ctx->arena`. The result is
// never NULL, but may be lowered only if no error was reported.
TranslationUnit *parse_unit(Context *ctx, const LanguageOptions *options, Preprocessor *pp);

// The FeatureQuery to give to `pp_new`.
uint32_t parse_has_feature(const Context *ctx, FeatureKind kind, const char *scope,
                           const char *name);
