// Literals have the values that C gives them, and floats are rounded as the host's strtod rounds.
#include <string.h>

#include "cc/front/lex/literal.h"
#include "cc/support/floats.h"
#include "tests/unit/check.h"
#include "tests/unit/operands.h"

typedef struct {
    Arena arena;
    NameTable names;
    Diagnostics diag;
} Fixture;

static Token spelt(Fixture *f, const char *text) {
    return (Token){.name = name_of(&f->names, text)};
}

static NumberLiteral number(Fixture *f, const char *text) {
    Token token = spelt(f, text);
    return literal_number(&f->diag, &token, false);
}

static int64_t character(Fixture *f, const char *text, bool char_is_signed) {
    Token token = spelt(f, text);
    return literal_character(&f->diag, &token, char_is_signed).value;
}

static void check_integers(Fixture *f) {
    EXPECT(number(f, "0").bits == 0 && number(f, "017").bits == 15);
    EXPECT(number(f, "0b1'01").bits == 5 && number(f, "0XfF'0e").bits == 0xff0e);
    NumberLiteral largest = number(f, "18446744073709551615LLu");
    EXPECT(largest.bits == UINT64_MAX && largest.is_unsigned && largest.is_decimal);
    EXPECT(largest.suffix == SUFFIX_LONG_LONG && number(f, "2i").is_imaginary);
    static const char *const bad[] = {"09",  "0x",    "0b2",   "0b12", "1lL",  "1uu",
                                      "1e+", "0x1.8", "1.0ff", "1f",   "1.2.3"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        EXPECT(!number(f, bad[i]).is_valid);
    EXPECT(f->diag.error_count == COUNT_OF(bad));
}

static void check_decimal(Fixture *f, const char *text) {
    EXPECT(number(f, text).bits == float_to_bits(strtod(text, NULL), 64));
    EXPECT(number(f, arena_printf(&f->arena, "%sf", text)).bits ==
           float_to_bits(strtof(text, NULL), 32));
}

static void check_floats(Fixture *f) {
    static const char *const hard[] = {"09.5",
                                       "0.0",
                                       "1e23",
                                       "9007199254740993.0",
                                       "2.4703282292062327e-324",
                                       "2.4703282292062328e-324",
                                       "1.7976931348623158e308",
                                       "1.7976931348623159e308",
                                       "1.00000005960464477539062500000000001",
                                       "1e-99999999999",
                                       "1e99999999999",
                                       "0x.8p-1074",
                                       "0x1.00000000000008000000001p0",
                                       "0x123456789abcdef012p-3"};
    for (size_t i = 0; i < COUNT_OF(hard); i++)
        check_decimal(f, hard[i]);
    check_decimal(f, arena_printf(&f->arena, "9007199254740993.%01000d", 1));
    uint64_t state = 1;
    for (int i = 0; i < 20000; i++) {
        double value = float_from_bits(random_word(&state) % 0x7ff0000000000000, 64);
        check_decimal(f, arena_printf(&f->arena, "%.*e", i % 100 ? i % 25 : 800, value));
    }
    EXPECT(number(f, "1.00048828125f16").bits == 0x3c00);
    EXPECT(number(f, "1.00048828125000000000001F16").bits == 0x3c01);
    EXPECT(number(f, "1.0iF").is_imaginary && number(f, "1.0fj").float_width == 32);
}

static void check_text(Fixture *f) {
    EXPECT(character(f, "'\\xff'", false) == 255 && character(f, "'\\377'", true) == -1);
    EXPECT(character(f, "'ab'", false) == 0x6162 && character(f, "'\\''", false) == '\'');
    EXPECT(character(f, "U'\\U0001F600'", false) == 0x1f600);
    EXPECT(character(f, "L'\xc3\xa9'", false) == 0xe9);
    Token parts[] = {spelt(f, "\"\\1014\\u00e9\""), spelt(f, "u\"\xf0\x9f\x98\x80\"")};
    StringLiteral narrow = literal_string(&f->diag, &f->arena, parts, 1);
    EXPECT(narrow.length == 4 && strcmp(narrow.bytes, "A4\xc3\xa9") == 0);
    StringLiteral wide = literal_string(&f->diag, &f->arena, parts, 2);
    EXPECT(wide.length == 5 && memcmp(wide.bytes, "A\0\x34\0\xe9\0\x3d\xd8\0\xde\0", 12) == 0);
}

int main(void) {
    Buffer messages = {0};
    Fixture f = {.names.arena = &f.arena};
    diag_init(&f.diag, NULL);
    f.diag.capture = &messages;
    check_integers(&f);
    check_floats(&f);
    check_text(&f);
    buffer_free(&messages);
    arena_free(&f.arena);
    return 0;
}
