// Tokens: small values that stay valid for as long as the unit's names do.
#pragma once

#include "cc/support/location.h"
#include "cc/support/name.h"

typedef enum {
#define TOKEN(id, description) TOKEN_##id,
#define PUNCTUATOR(id, spelling) TOKEN_##id,
#include "cc/front/lex/tokens.def"
#undef TOKEN
#undef PUNCTUATOR
    TOKEN_KIND_COUNT
} TokenKind;

enum {
    TOKEN_AFTER_SPACE = 1,
    TOKEN_STARTS_LINE = 2,
    TOKEN_DIGRAPH = 4,
    TOKEN_NO_EXPAND = 8,   // C17 6.10.3.4p2: met within its own expansion
    TOKEN_PASTE_LEFT = 16, // in a macro's body, before ##
    TOKEN_STRINGIFY = 32,  // in a macro's body, after #
};

// The pragmas that the parser is given. Each comes as a TOKEN_PRAGMA, the tokens that follow the
// pragma's name, and a TOKEN_PRAGMA_END. The preprocessor deals with all others.
typedef enum {
    PRAGMA_OTHER, // only in -E output
    PRAGMA_PACK,
    PRAGMA_WEAK,
    PRAGMA_REDEFINE_EXTNAME,
    PRAGMA_UNROLL,   // GCC unroll, with macros expanded
    PRAGMA_IVDEP,    // GCC ivdep
    PRAGMA_NOVECTOR, // GCC novector
    PRAGMA_TARGET,   // GCC target
    PRAGMA_OPTIMIZE, // GCC optimize, and the three that save and restore its effect
    PRAGMA_PUSH_OPTIONS,
    PRAGMA_POP_OPTIONS,
    PRAGMA_RESET_OPTIONS,
    PRAGMA_MCC, // mcc
} PragmaKind;

typedef struct {
    uint8_t kind; // a TokenKind
    uint8_t flags;
    uint16_t detail; // a TOKEN_PRAGMA's PragmaKind; otherwise free for the parser's use
    SourceLoc loc;
    // The spelling of an identifier, number, character constant or string, prefix and quotes
    // included; NULL for a punctuator. For TOKEN_EMBED the bytes, which are not interned.
    const Name *name;
} Token;

// A punctuator's spelling, or what to call any other kind.
const char *token_kind_text(TokenKind kind);
// The token as it was written, or its kind's description if it has no spelling.
const char *token_text(const Token *token);
