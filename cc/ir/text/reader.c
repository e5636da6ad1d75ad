// Splits IR text into tokens, all at once, and reads the smallest phrases.
#include "cc/ir/text/reader.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cc/support/diag.h"
#include "cc/support/floats.h"

void reader_error(Reader *r, SourceLoc loc, const char *format, ...) {
    if (!r->failed) {
        va_list args;
        va_start(args, format);
        diag_report(r->ctx->diag, SEVERITY_ERROR, WARNING_COUNT, loc, (SourceRange){0, 0}, format,
                    args);
        va_end(args);
    }
    r->failed = true;
    r->token = r->end;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// 16 for anything else.
static unsigned hex_digit(char c) {
    if (is_digit(c))
        return (unsigned)(c - '0');
    return (c | 32) >= 'a' && (c | 32) <= 'f' ? (unsigned)((c | 32) - 'a' + 10) : 16;
}

static const char *scan_string(Reader *r, const char *at, TextToken *token) {
    Buffer bytes = {0};
    for (at++; *at != '"' && !r->failed;) {
        if (*at == '\0' || *at == '\n') {
            reader_error(r, token->loc, "the string has no closing quote");
        } else if (*at != '\\') {
            buffer_char(&bytes, *at++);
        } else if (at[1] == 'n') {
            buffer_char(&bytes, '\n');
            at += 2;
        } else if (hex_digit(at[1]) < 16 && hex_digit(at[2]) < 16) {
            buffer_char(&bytes, (char)(hex_digit(at[1]) * 16 + hex_digit(at[2])));
            at += 3;
        } else {
            reader_error(r, token->loc, "a backslash needs 'n' or two hexadecimal digits after it");
        }
    }
    token->name = name_intern(r->ctx->names, buffer_string(&bytes), bytes.size);
    buffer_free(&bytes);
    return r->failed ? at : at + 1;
}

static const char *skip_name(const char *at) {
    while (is_name_character(*at))
        at++;
    return at;
}

static const char *skip_number(const char *start) {
    const char *at = skip_name(start + 1);
    bool in_exponent = (at[-1] | 32) == 'e' && (*at == '+' || *at == '-');
    return in_exponent ? skip_name(at + 1) : at;
}

// Gives the end of the token that starts at `at`.
static const char *scan_token(Reader *r, const char *at, TextToken *token) {
    const char *end = at + 1;
    token->kind = (unsigned char)*at;
    if (*at == '"' || (*at == '@' && at[1] == '"'))
        return scan_string(r, at + (*at == '@'), token);
    if (strchr("%$@&", *at)) {
        end = skip_name(++at);
        if (end == at)
            reader_error(r, token->loc, "expected a name after '%c'", token->kind);
    } else if (strncmp(at, "->", 2) == 0 || strncmp(at, "...", 3) == 0) {
        token->kind = *at == '-' ? TEXT_ARROW : TEXT_ELLIPSIS;
        end = at + (*at == '-' ? 2 : 3);
    } else if (is_digit(*at) || ((*at == '-' || *at == '+') && is_name_character(at[1]))) {
        token->kind = TEXT_NUMBER;
        end = skip_number(at);
    } else if (is_name_character(*at)) {
        token->kind = TEXT_WORD;
        end = skip_name(at);
    } else if (!strchr("(){},:=\n", *at)) {
        reader_error(r, token->loc, "this character has no meaning in IR text");
    }
    token->name = name_intern(r->ctx->names, at, (size_t)(end - at));
    return end;
}

// A line that ends in a comma runs on, and empty lines leave no token.
void reader_start(Reader *r, const char *text, SourceLoc base) {
    VEC(TextToken) tokens = {0};
    int previous = TEXT_NEWLINE;
    const char *at = text;
    while (*at && !r->failed) {
        if (*at == ';') {
            at += strcspn(at, "\n");
        } else if (strchr(" \t\r", *at) ||
                   (*at == '\n' && (previous == TEXT_NEWLINE || previous == ','))) {
            at++;
        } else {
            TextToken token = {.loc = base ? base + (SourceLoc)(at - text) : 0};
            at = scan_token(r, at, &token);
            previous = token.kind;
            vec_push(r->ctx->scratch, &tokens, token);
        }
    }
    TextToken end = {TEXT_END, tokens.count ? vec_last(&tokens).loc : 0,
                     name_of(r->ctx->names, "")};
    vec_push(r->ctx->scratch, &tokens, end);
    r->end = &vec_last(&tokens);
    reader_seek(r, tokens.items);
}

void reader_expected(Reader *r, const char *what) {
    const TextToken *token = r->token;
    int kind = token->kind;
    if (kind == TEXT_END || kind == TEXT_NEWLINE)
        reader_error(r, token->loc, "expected %s before the end of the %s", what,
                     kind == TEXT_END ? "file" : "line");
    else if (kind == TEXT_STRING)
        reader_error(r, token->loc, "expected %s, but found a string", what);
    else
        reader_error(r, token->loc, "expected %s, but found '%.*s%s'", what,
                     strchr("%$@&", kind) != NULL, (char[]){(char)kind, '\0'}, token->name->text);
}

void reader_seek(Reader *r, const TextToken *token) {
    r->token = r->failed ? r->end : token;
}

const TextToken *reader_take(Reader *r) {
    return r->token == r->end ? r->end : r->token++;
}

const TextToken *reader_accept(Reader *r, int kind) {
    return r->token->kind == kind ? reader_take(r) : NULL;
}

const TextToken *reader_expect(Reader *r, int kind, const char *what) {
    if (r->token->kind != kind)
        reader_expected(r, what);
    return reader_take(r);
}

static bool is_word(const TextToken *token, const char *word) {
    return token->kind == TEXT_WORD && strcmp(token->name->text, word) == 0;
}

bool reader_accept_word(Reader *r, const char *word) {
    return is_word(r->token, word) && reader_take(r);
}

const Spelling *reader_accept_spelling(Reader *r, const Spelling *table) {
    for (; table->text[0]; table++)
        if (reader_accept_word(r, table->text))
            return table;
    return NULL;
}

bool reader_list_continues(Reader *r, uint32_t count) {
    if (reader_accept(r, ')'))
        return false;
    if (count > 0)
        reader_expect(r, ',', "',' or ')'");
    return !r->failed;
}

void reader_end_line(Reader *r) {
    if (r->token->kind != TEXT_END && r->token->kind != '}')
        reader_expect(r, TEXT_NEWLINE, "the end of the line");
}

static bool is_hexadecimal(const char *digits) {
    return digits[0] == '0' && digits[1] == 'x';
}

static bool read_magnitude(const char *digits, uint64_t *magnitude) {
    unsigned radix = is_hexadecimal(digits) ? 16 : 10;
    const char *at = digits + (radix == 16 ? 2 : 0);
    *magnitude = 0;
    do {
        unsigned digit = hex_digit(*at);
        if (digit >= radix || *magnitude > (UINT64_MAX - digit) / radix)
            return false;
        *magnitude = *magnitude * radix + digit;
    } while (*++at);
    return true;
}

uint32_t reader_count(Reader *r, uint32_t greatest) {
    const TextToken *token = reader_expect(r, TEXT_NUMBER, "a number");
    uint64_t count;
    if (read_magnitude(token->name->text, &count) && count <= greatest)
        return (uint32_t)count;
    reader_error(r, token->loc, "expected a number from 0 to %lu", (unsigned long)greatest);
    return 0;
}

Type reader_accept_type(Reader *r) {
    if (r->token->kind != TEXT_WORD)
        return TYPE_VOID;
    const char *text = r->token->name->text;
    size_t length = strcspn(text, "x");
    uint64_t lanes = 1;
    if (text[length] && !(read_magnitude(text + length + 1, &lanes) && lanes > 1 &&
                          lanes <= MAX_LANES && is_power_of_two(lanes)))
        return TYPE_VOID;
    for (const Spelling *element = element_spellings; element->text[0]; element++) {
        if (strlen(element->text) == length && memcmp(element->text, text, length) == 0) {
            reader_take(r);
            return type_vector((Type)element->value, (unsigned)lanes);
        }
    }
    return TYPE_VOID;
}

Type reader_type(Reader *r) {
    Type type = reader_accept_type(r);
    if (type == TYPE_VOID)
        reader_expected(r, "a type, such as i32 or f16x8");
    return type == TYPE_VOID ? TYPE_I32 : type;
}

bool token_is_number(const TextToken *token) {
    return token->kind == TEXT_NUMBER || is_word(token, "true") || is_word(token, "false") ||
           is_word(token, "inf") || is_word(token, "nan");
}

static bool read_float(const char *text, unsigned width, uint64_t *bits) {
    char *end;
    double value = strtod(text, &end);
    *bits = isnan(value) ? float_default_nan(width) : float_to_bits(value, width);
    return *end == '\0';
}

// An integer may be written as signed or as unsigned. For a float, hexadecimal gives the bits.
uint64_t reader_number_bits(Reader *r, const TextToken *token, Type type) {
    const char *text = token->name->text, *digits = text + (*text == '-' || *text == '+');
    unsigned width = type_bits(type);
    uint64_t bits;
    if (type_is_float(type) && !is_hexadecimal(digits)) {
        if (read_float(text, width, &bits))
            return bits;
    } else if (is_word(token, "true") || is_word(token, "false")) {
        if (width == 1)
            return *text == 't';
    } else if (read_magnitude(digits, &bits)) {
        if (*text != '-' && bits <= low_bits(width))
            return bits;
        if (*text == '-' && !type_is_float(type) && bits <= low_bits(width - 1) + 1)
            return (0 - bits) & low_bits(width);
    }
    reader_error(r, token->loc, "'%s' is not a value of type %s", text,
                 spelling_of(element_spellings, type_element(type)));
    return 0;
}

int32_t reader_offset(Reader *r) {
    if (r->token->kind != TEXT_NUMBER || is_digit(r->token->name->text[0]))
        return 0;
    return (int32_t)sign_extend(reader_number_bits(r, reader_take(r), TYPE_I32), 32);
}

Symbol *reader_symbol(Reader *r, const TextToken *token, SymbolKind kind) {
    const Name *name = token->name;
    if (name->length == 0 || strlen(name->text) != name->length)
        reader_error(r, token->loc, "a symbol's name can't be empty or hold a zero byte");
    Symbol *symbol = unit_symbol(r->unit, name, kind);
    if (!symbol->loc)
        symbol->loc = token->loc;
    return symbol;
}
