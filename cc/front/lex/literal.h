// The values of number, character and string tokens (C17 6.4.4, 6.4.5). Each routine reports what
// is wrong, and still gives a usable value. The execution character sets are UTF-8, -16 and -32.
#pragma once

#include "cc/front/lex/token.h"
#include "cc/support/diag.h"

typedef enum {
    SUFFIX_NONE,
    SUFFIX_LONG,      // l: long, or long double
    SUFFIX_LONG_LONG, // ll
    SUFFIX_FLOAT,     // f
    SUFFIX_DOUBLE,    // d
    SUFFIX_F16,
    SUFFIX_F32,
    SUFFIX_F64,
    SUFFIX_F32X,
} NumberSuffix;

typedef struct {
    uint64_t bits; // an integer's value, or a float's pattern in the format of `float_width`
    NumberSuffix suffix;
    uint8_t float_width; // 16, 32 or 64; 0 for an integer
    bool is_decimal;     // which limits the types that an integer may take
    bool is_unsigned, is_imaginary;
    bool is_valid; // false after an error
} NumberLiteral;

// With `single_precision`, a float with no suffix is read as if it had `f`.
NumberLiteral literal_number(Diagnostics *diag, const Token *token, bool single_precision);

typedef enum {
    ENCODING_PLAIN,
    ENCODING_UTF8,  // u8
    ENCODING_UTF16, // u
    ENCODING_UTF32, // U
    ENCODING_WIDE,  // L, which is UTF-32
} Encoding;

typedef struct {
    int64_t value; // as its type (int, if plain) holds it
    Encoding encoding;
} CharacterLiteral;

CharacterLiteral literal_character(Diagnostics *diag, const Token *token, bool char_is_signed);

typedef struct {
    const char *bytes; // little-endian units, and then a zero one
    uint32_t length;   // in units, without the zero
    uint8_t unit_size; // 1, 2 or 4
    Encoding encoding;
} StringLiteral;

// Joins `count` adjacent string tokens.
StringLiteral literal_string(Diagnostics *diag, Arena *arena, const Token *tokens, uint32_t count);
