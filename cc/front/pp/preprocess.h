// The preprocessor (C17 6.10, with GNU's and C23's additions), which yields a token at a time.
// It uses the context's target, options, names, diagnostics (whose `sources` must be set) and unit
// arena. Everything it returns lives in that arena.
#pragma once

#include "cc/front/lex/token.h"
#include "cc/front/options.h"
#include "cc/ir/context.h"
#include "cc/support/diag.h"

typedef struct Preprocessor Preprocessor;

typedef enum { FEATURE_BUILTIN, FEATURE_ATTRIBUTE, FEATURE_C_ATTRIBUTE } FeatureKind;
// The value of __has_builtin, __has_attribute or __has_c_attribute. `scope` is the `gnu` of
// `gnu::packed`, or NULL. An attribute's name and scope come without surrounding underscores.
typedef uint32_t FeatureQuery(const Context *ctx, FeatureKind kind, const char *scope,
                              const char *name);

// `options` must outlive the result. With no `has_feature`, every answer is 0.
Preprocessor *pp_new(Context *ctx, const LanguageOptions *options, FeatureQuery *has_feature);
// Opens the main file; "-" is standard input. False, with an error reported, if it can't be read.
bool pp_open(Preprocessor *pp, const char *path);
// The same for text in memory, which is copied.
void pp_open_text(Preprocessor *pp, const char *path, const char *text, size_t size);

// The next token; TOKEN_EOF for ever at the end, or once the diagnostics have stopped.
// Adjacent strings are not joined. Stray characters are reported and dropped.
//
// A TOKEN_EMBED stands for its bytes as `int` constants with commas between. It is used only for
// the middle of a long #embed that follows `{` or `,`, so it always has a comma on either side.
Token pp_next(Preprocessor *pp);

// Whether the unit's arena may grow by `bytes`. If not, reports that limit. Macros can make a short
// file into a huge tree, so this is also checked for each token.
bool pp_has_room(Preprocessor *pp, uint64_t bytes, SourceLoc loc);

typedef struct {
    bool no_line_markers; // -P
    bool only_macros;     // -dM
    bool keep_comments;   // -C
    bool keep_defines;    // -dD
} PrintOptions;

// -E: reads the whole unit, in place of `pp_next`, and appends it as text.
void pp_print(Preprocessor *pp, PrintOptions options, Buffer *out);

typedef struct {
    const char *path;
    bool is_system;
} Dependency;

// The files read so far, each once, with the main file first (unless it was standard input).
const Dependency *pp_dependencies(const Preprocessor *pp, uint32_t *count);
// Offers the name of every macro, for the spelling of an undeclared identifier.
void pp_suggest_macros(const Preprocessor *pp, Suggestion *suggestion);
// With -g3, every #define and #undef so far.
MacroEvents pp_macro_events(const Preprocessor *pp);
