// The inline assembler. The input is the text of an `asm`, which goes on to an object or to -S.
#include "tests/fuzz/compilation.h"

static CommandLine lines[] = {
    {.flags = "-undef -c"},
    {.flags = "-undef -S"},
    {.flags = "-undef -c -g -mcpu=cortex-m55+nomve+nofp -mfloat-abi=soft"},
};

// What stands around the text.
static const struct {
    const char *before, *after;
} places[] = {
    {"int x; __asm__(", ");"},
    {"__attribute__((naked)) void f(void) { __asm__(", "); }"},
    {"typedef int V __attribute__((vector_size(16))); int x;"
     "void f(int a, long long b, V v) { __asm__ goto(",
     ": \"=&r\"(a) : \"r\"(b), \"i\"(4), \"m\"(x), \"i\"(&x), \"t\"(1.5f), \"w\"(v) :: out); out:; "
     "}"},
};

static void append_literal(Buffer *source, FuzzInput text) {
    buffer_char(source, '"');
    for (size_t i = 0; i < text.size; i++) {
        char c = text.bytes[i];
        if (c >= ' ' && c <= '~' && c != '"' && c != '\\')
            buffer_char(source, c);
        else
            buffer_printf(source, "\\%03o", (unsigned char)c);
    }
    buffer_char(source, '"');
}

void fuzz_one(FuzzInput input) {
    size_t choice = fuzz_choose(&input, COUNT_OF(lines) * COUNT_OF(places));
    Buffer source = {0};
    buffer_text(&source, places[choice % COUNT_OF(places)].before);
    append_literal(&source, input);
    buffer_text(&source, places[choice % COUNT_OF(places)].after);

    Compilation c;
    compilation_start(&c, &lines[choice / COUNT_OF(places)]);
    compilation_read_c(&c, (FuzzInput){source.data, source.size});
    compilation_translate(&c);
    compilation_finish(&c);
    buffer_free(&source);
}
