// Integer and floating constants (C17 6.4.4.1, 6.4.4.2), with GNU's and C23's forms.
#include <string.h>

#include "cc/front/lex/characters.h"
#include "cc/front/lex/decimal.h"
#include "cc/front/lex/literal.h"
#include "cc/support/floats.h"

enum { LARGEST_EXPONENT = 100000000 };

// A constant taken apart.
typedef struct {
    Diagnostics *diag;
    const Token *token;
    unsigned base;
    const char *digits, *digits_end; // with any '.' and separators
    const char *suffix;
    int exponent;
    bool has_point, has_exponent;
} Number;

static NumberLiteral refuse(const Number *number, const char *problem, const char *quoted) {
    SourceLoc loc = number->token->loc;
    diag_error_range(number->diag, loc, (SourceRange){loc, loc}, "%s '%s'", problem, quoted);
    return (NumberLiteral){0};
}

static const char *skip_digits(const char *at, unsigned base) {
    while (digit_value(*at) < base)
        at += at[1] == '\'' && digit_value(at[2]) < base ? 2 : 1;
    return at;
}

// False if the exponent has no digits.
static bool read_exponent(Number *number) {
    const char *at = number->suffix + 1;
    bool negative = *at == '-';
    at += *at == '-' || *at == '+';
    if (!is_digit(*at))
        return false;
    for (number->suffix = skip_digits(at, 10); at < number->suffix; at++)
        if (is_digit(*at) && number->exponent < LARGEST_EXPONENT / 10)
            number->exponent = number->exponent * 10 + (*at - '0');
    if (negative)
        number->exponent = -number->exponent;
    return true;
}

static void split(Number *number, const char *text) {
    char marker = (char)(text[0] == '0' ? lower_case(text[1]) : 0);
    number->base = 10;
    if (marker == 'x' && digit_value(text[text[2] == '.' ? 3 : 2]) < 16)
        number->base = 16;
    else if (marker == 'b' && digit_value(text[2]) < 2)
        number->base = 2;
    number->digits = number->base == 10 ? text : text + 2;
    const char *at = skip_digits(number->digits, MAX(number->base, 10));
    number->has_point = *at == '.' && number->base != 2;
    if (number->has_point)
        at = skip_digits(at + 1, number->base);
    number->digits_end = number->suffix = at;
    number->has_exponent = number->base != 2 && lower_case(*at) == (number->base == 16 ? 'p' : 'e');
}

static bool is_imaginary_mark(char c) {
    return lower_case(c) == 'i' || lower_case(c) == 'j';
}

static bool read_integer_suffix(const char *at, NumberLiteral *literal) {
    for (; *at; at++) {
        if (lower_case(*at) == 'u' && !literal->is_unsigned) {
            literal->is_unsigned = true;
        } else if (lower_case(*at) == 'l' && literal->suffix == SUFFIX_NONE) {
            literal->suffix = at[1] == at[0] ? SUFFIX_LONG_LONG : SUFFIX_LONG;
            at += at[1] == at[0];
        } else if (is_imaginary_mark(*at) && !literal->is_imaginary) {
            literal->is_imaginary = true;
        } else {
            return false;
        }
    }
    return true;
}

static NumberLiteral integer_constant(const Number *number) {
    unsigned base = number->base == 10 && number->digits[0] == '0' ? 8 : number->base;
    NumberLiteral literal = {.is_decimal = base == 10, .is_valid = true};
    if (!read_integer_suffix(number->suffix, &literal))
        return refuse(number, "an integer constant can't have the suffix", number->suffix);
    bool overflow = false;
    for (const char *at = number->digits; at < number->digits_end; at++) {
        if (*at == '\'')
            continue;
        unsigned digit = digit_value(*at);
        if (digit >= base)
            return refuse(number,
                          base == 8 ? "a leading 0 makes a constant octal, which has no digit"
                                    : "a binary constant has no digit",
                          (char[]){*at, '\0'});
        overflow |= literal.bits >> 59 && literal.bits > (UINT64_MAX - digit) / base;
        literal.bits = literal.bits * base + digit;
    }
    if (overflow)
        diag_warning(number->diag, WARN_NONCONFORMING, number->token->loc,
                     "integer constant is too large for 64 bits, and is truncated");
    return literal;
}

static bool read_float_suffix(const char *at, NumberLiteral *literal) {
    static const struct {
        const char *text;
        NumberSuffix suffix;
        uint8_t width;
    } suffixes[] = {{"f", SUFFIX_FLOAT, 32},  {"l", SUFFIX_LONG, 64},  {"d", SUFFIX_DOUBLE, 64},
                    {"f16", SUFFIX_F16, 16},  {"f32", SUFFIX_F32, 32}, {"f64", SUFFIX_F64, 64},
                    {"f32x", SUFFIX_F32X, 64}};
    size_t length = strlen(at);
    literal->is_imaginary = length && (is_imaginary_mark(*at) || is_imaginary_mark(at[length - 1]));
    length -= literal->is_imaginary;
    at += is_imaginary_mark(*at);
    for (size_t i = 0; length && i < COUNT_OF(suffixes); i++) {
        const char *text = suffixes[i].text;
        if (lower_case(*at) == *text && strlen(text) == length &&
            memcmp(at + 1, text + 1, length - 1) == 0) {
            literal->suffix = suffixes[i].suffix;
            literal->float_width = suffixes[i].width;
            return true;
        }
    }
    return length == 0;
}

static uint64_t hexadecimal_to_float(const Number *number, unsigned width) {
    uint64_t significand = 0;
    int exponent = number->exponent;
    bool in_fraction = false;
    for (const char *at = number->digits; at < number->digits_end; at++) {
        in_fraction |= *at == '.';
        if (digit_value(*at) == 16)
            continue;
        if (significand >> 60 == 0) {
            significand = significand << 4 | digit_value(*at);
            exponent -= in_fraction ? 4 : 0;
        } else {
            significand |= *at != '0';
            exponent += in_fraction ? 0 : 4;
        }
    }
    return float_round(significand, exponent, false, width);
}

static void check_range(const Number *number, const NumberLiteral *literal) {
    unsigned width = literal->float_width;
    const char *type = width == 16 ? "_Float16" : width == 32 ? "float" : "double";
    if (literal->bits == float_round(1, LARGEST_EXPONENT, false, width))
        diag_warning(number->diag, WARN_OVERFLOW, number->token->loc,
                     "floating constant is too large for '%s', and becomes infinity", type);
    else if (literal->bits == 0 &&
             number->digits + strspn(number->digits, "0.'") < number->digits_end)
        diag_warning(number->diag, WARN_OVERFLOW, number->token->loc,
                     "floating constant is too small for '%s', and becomes zero", type);
}

static NumberLiteral floating_constant(Number *number, bool single_precision) {
    NumberLiteral literal = {.suffix = single_precision ? SUFFIX_FLOAT : SUFFIX_NONE,
                             .float_width = single_precision ? 32 : 64,
                             .is_decimal = number->base == 10,
                             .is_valid = true};
    const char *text = number->token->name->text;
    if (number->has_exponent && !read_exponent(number))
        return refuse(number, "the exponent has no digits in", text);
    if (number->base == 16 && !number->has_exponent)
        return refuse(number, "an exponent, such as 'p0', must follow the hexadecimal float", text);
    if (!read_float_suffix(number->suffix, &literal))
        return refuse(number, "a floating constant can't have the suffix", number->suffix);
    literal.bits = number->base == 16 ? hexadecimal_to_float(number, literal.float_width)
                                      : decimal_to_float(number->digits, number->digits_end,
                                                         number->exponent, literal.float_width);
    check_range(number, &literal);
    return literal;
}

NumberLiteral literal_number(Diagnostics *diag, const Token *token, bool single_precision) {
    Number number = {.diag = diag, .token = token};
    split(&number, token->name->text);
    if (number.has_point || number.has_exponent)
        return floating_constant(&number, single_precision);
    return integer_constant(&number);
}
