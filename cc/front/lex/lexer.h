// Translation phases 2 and 3 (C17 5.1.1.2): text to preprocessing tokens.
// A Lexer is plain data, so a copy can look ahead or go back.
#pragma once

#include "cc/front/lex/token.h"
#include "cc/support/diag.h"

typedef struct {
    NameTable *names;
    bool digraphs;
    bool unicode_prefixes; // u"", U"" and u8""
    bool c23;              // u8'' and digit separators
    bool strict_c90;       // two slashes and a star are a division and a comment
    bool assembler;        // a lone quote or a dollar sign is a token by itself
} Dialect;

typedef struct {
    const char *at, *start, *end; // end[-1] is '\n' and *end is zero
    SourceLoc base;               // of `start`
    uint8_t flags;                // gathered for the next token
    bool in_directive;            // stop at the line's end, and give TOKEN_LINE_END there
    const Dialect *dialect;
    Diagnostics *diag; // NULL to say nothing
} Lexer;

// An unterminated literal comes back, unreported, as a TOKEN_OTHER that runs to the line's end.
Token lexer_next(Lexer *lexer);
// Steps over white space and comments, and gives the first byte of what follows.
char lexer_peek(Lexer *lexer);
// If a comment comes next, steps over it and gives its start, which is otherwise NULL. The flags
// for the next token are gathered as usual.
const char *lexer_comment(Lexer *lexer);
// Reads <...> or "..." with no escapes, if that comes next. The name includes the delimiters.
bool lexer_header_name(Lexer *lexer, Token *token);
// Moves to the '\n' that ends the logical line, without making tokens.
void lexer_skip_line(Lexer *lexer);
// From a line's end, moves past the '#' of the next directive. Gives its location, or 0 at the end.
SourceLoc lexer_skip_to_directive(Lexer *lexer);

static inline SourceLoc lexer_location(const Lexer *lexer) {
    return lexer->base + (uint32_t)(lexer->at - lexer->start);
}
