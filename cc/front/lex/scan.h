// Recognises one token in text that has no line continuations. The lexer deals with those.
#pragma once

#include "cc/front/lex/lexer.h"

// Sets the kind and name of the token that starts at `at`, and gives its end. A literal that holds
// a continuation gives NULL.
const char *scan_token(const Dialect *dialect, const char *at, Token *token);
// The closing quote of the literal that opens at `at`, or else the '\n' or continuation that is
// met first.
const char *scan_to_quote(const char *at);
// The length of the backslash, blanks and '\n' at `at`; 0 if there is no continuation there.
size_t scan_continuation(const char *at);
