// The classes of source characters, which don't depend on the host's locale.
#pragma once

#include "cc/support/base.h"

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// White space within a line.
static inline bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\f' || c == '\v';
}

// An ASCII letter in lower case. Anything else is left alone.
static inline char lower_case(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

// 16 for anything but a hexadecimal digit.
static inline unsigned digit_value(char c) {
    if (is_digit(c))
        return (unsigned)(c - '0');
    c = lower_case(c);
    return c >= 'a' && c <= 'f' ? (unsigned)(c - 'a' + 10) : 16;
}

// Reads \uXXXX or \UXXXXXXXX, and gives its length; 0 if `text` starts with neither.
static inline unsigned read_universal_name(const char *text, uint32_t *code) {
    if (text[0] != '\\' || lower_case(text[1]) != 'u')
        return 0;
    unsigned length = text[1] == 'u' ? 6 : 10;
    *code = 0;
    for (unsigned i = 2; i < length; i++) {
        if (digit_value(text[i]) == 16)
            return 0;
        *code = *code << 4 | digit_value(text[i]);
    }
    return length;
}
