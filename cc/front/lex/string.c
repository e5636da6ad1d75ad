// Character constants and string literals (C17 6.4.4.4, 6.4.5). A narrow literal keeps the bytes of
// the source, whatever their encoding; a wide one needs them to be UTF-8.
#include <string.h>

#include "cc/front/lex/characters.h"
#include "cc/front/lex/literal.h"
#include "cc/support/utf8.h"

typedef struct {
    Diagnostics *diag;
    SourceLoc loc;
    const char *at;
    unsigned unit_size;
    unsigned char *out; // has room: no byte of source gives more than one unit
} Decoder;

static Encoding encoding_of(const Token *token) {
    const char *text = token->name->text;
    switch (text[0]) {
    case 'L': return ENCODING_WIDE;
    case 'U': return ENCODING_UTF32;
    case 'u': return text[1] == '8' ? ENCODING_UTF8 : ENCODING_UTF16;
    default: return ENCODING_PLAIN;
    }
}

static unsigned unit_size_of(Encoding encoding) {
    return encoding <= ENCODING_UTF8 ? 1 : encoding == ENCODING_UTF16 ? 2 : 4;
}

static void put_unit(Decoder *decoder, uint32_t unit) {
    for (unsigned i = 0; i < decoder->unit_size; i++, unit >>= 8)
        *decoder->out++ = (unsigned char)unit;
}

static void put_character(Decoder *decoder, uint32_t code) {
    if (decoder->unit_size == 1) {
        decoder->out += utf8_encode(code, (char *)decoder->out);
    } else if (decoder->unit_size == 2 && code > 0xffff) {
        put_unit(decoder, 0xd800 + ((code - 0x10000) >> 10));
        put_unit(decoder, 0xdc00 + (code & 0x3ff));
    } else {
        put_unit(decoder, code);
    }
}

static void universal_escape(Decoder *decoder) {
    uint32_t code = 0;
    unsigned length = read_universal_name(decoder->at, &code);
    bool is_basic = code < 0xa0 && code != '$' && code != '@' && code != '`';
    if (length == 0)
        diag_error(decoder->diag, decoder->loc, "'\\%c' needs %d hexadecimal digits",
                   decoder->at[1], decoder->at[1] == 'u' ? 4 : 8);
    else if (is_basic || code > 0x10ffff || (code >= 0xd800 && code < 0xe000))
        diag_error(decoder->diag, decoder->loc, "'%.*s' is not a valid universal character",
                   (int)length, decoder->at);
    put_character(decoder, code <= 0x10ffff ? code : '?');
    decoder->at += MAX(length, 2);
}

static void numeric_escape(Decoder *decoder) {
    const char *start = decoder->at;
    unsigned base = start[1] == 'x' ? 16 : 8;
    decoder->at += base == 16 ? 2 : 1;
    if (digit_value(*decoder->at) >= base)
        diag_error(decoder->diag, decoder->loc, "'\\x' needs a hexadecimal digit");
    uint64_t value = 0;
    bool too_large = false;
    while (digit_value(*decoder->at) < base && (base == 16 || decoder->at - start < 4)) {
        value = value * base + digit_value(*decoder->at++);
        too_large |= value > low_bits(8 * decoder->unit_size);
    }
    if (too_large)
        diag_warning(decoder->diag, WARN_NONCONFORMING, decoder->loc,
                     "escape sequence '%.*s' is out of range for %u bits",
                     (int)(decoder->at - start), start, 8 * decoder->unit_size);
    put_unit(decoder, (uint32_t)value);
}

static void escape(Decoder *decoder) {
    static const char letters[] = "ntrabfveE\\'\"?([{%";
    static const char values[] = "\n\t\r\a\b\f\v\033\033\\'\"?([{%";
    char letter = decoder->at[1];
    const char *known = letter ? strchr(letters, letter) : NULL;
    if (known) {
        put_unit(decoder, (unsigned char)values[known - letters]);
        decoder->at += 2;
    } else if (letter == 'x' || digit_value(letter) < 8) {
        numeric_escape(decoder);
    } else if (lower_case(letter) == 'u') {
        universal_escape(decoder);
    } else {
        diag_warning(decoder->diag, WARN_NONCONFORMING, decoder->loc,
                     "unknown escape sequence '\\%c'",
                     letter >= ' ' && letter <= '~' ? letter : '?');
        decoder->at++;
    }
}

static void decode(Decoder *decoder, const Token *token) {
    const char *text = token->name->text, *end = text + token->name->length - 1;
    bool reported = false;
    decoder->loc = token->loc;
    for (decoder->at = strchr(text, *end) + 1; decoder->at < end;) {
        if (*decoder->at == '\\') {
            escape(decoder);
        } else if (decoder->unit_size == 1) {
            *decoder->out++ = (unsigned char)*decoder->at++;
        } else {
            uint32_t code;
            unsigned length = utf8_decode(decoder->at, &code);
            if (length == 0 && !reported)
                diag_error(decoder->diag, token->loc,
                           "this wide literal is not in UTF-8; save the file as UTF-8");
            reported |= length == 0;
            put_character(decoder, code);
            decoder->at += MAX(length, 1);
        }
    }
}

StringLiteral literal_string(Diagnostics *diag, Arena *arena, const Token *tokens, uint32_t count) {
    Encoding encoding = ENCODING_PLAIN;
    size_t units = 1;
    for (uint32_t i = 0; i < count; i++) {
        Encoding own = encoding_of(&tokens[i]);
        if (encoding == ENCODING_PLAIN)
            encoding = own;
        else if (own != ENCODING_PLAIN && own != encoding)
            diag_error(diag, tokens[i].loc, "strings with different prefixes can't be joined");
        units += tokens[i].name->length - 2;
    }
    unsigned unit_size = unit_size_of(encoding);
    unsigned char *bytes = arena_alloc_array(arena, units, unit_size);
    Decoder decoder = {.diag = diag, .unit_size = unit_size, .out = bytes};
    for (uint32_t i = 0; i < count; i++)
        decode(&decoder, &tokens[i]);
    uint32_t length = (uint32_t)(decoder.out - bytes) / unit_size;
    return (StringLiteral){(const char *)bytes, length, (uint8_t)unit_size, encoding};
}

// As in GCC, a plain constant packs its last four bytes, first one highest.
static int64_t character_value(Diagnostics *diag, SourceLoc loc, StringLiteral units,
                               bool char_is_signed) {
    const unsigned char *bytes = (const unsigned char *)units.bytes;
    uint32_t value = 0;
    if (units.length == 0) {
        diag_error(diag, loc, "empty character constant");
        return 0;
    }
    if (units.length > (units.encoding == ENCODING_PLAIN ? 4U : 1U))
        diag_warning(diag, WARN_GENERAL, loc, "character constant is too long for its type");
    else if (units.length > 1)
        diag_warning(diag, WARN_MULTICHAR, loc, "multi-character character constant");
    if (units.encoding != ENCODING_PLAIN) {
        for (uint32_t i = 1; i <= units.unit_size; i++)
            value = value << 8 | bytes[units.length * units.unit_size - i];
        return value;
    }
    for (uint32_t i = 0; i < units.length; i++)
        value = value << 8 | bytes[i];
    return sign_extend(value, units.length == 1 && char_is_signed ? 8 : 32);
}

CharacterLiteral literal_character(Diagnostics *diag, const Token *token, bool char_is_signed) {
    Arena arena = {0};
    StringLiteral units = literal_string(diag, &arena, token, 1);
    CharacterLiteral literal = {character_value(diag, token->loc, units, char_is_signed),
                                units.encoding};
    arena_free(&arena);
    return literal;
}
