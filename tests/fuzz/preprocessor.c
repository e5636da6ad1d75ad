// The preprocessor, from a file's bytes to the text of -E.
#include "tests/fuzz/compilation.h"

// Reading the predefined macros would take most of the time, so few of these have them.
static CommandLine lines[] = {
    {.flags = "-E -undef -Wall -Wextra -Wundef"},
    {.flags = "-E -undef -std=c90 -pedantic"},
    {.flags = "-E -undef -std=c23 -pedantic -dD -g3"},
    {.flags = "-E -undef -std=gnu23 -P -fmax-errors=0"},
    {.flags = "-E -undef -std=c11 -dM -fmacro-prefix-map=in=out"},
    {.flags = "-E -undef -M -MG -fdiagnostics-color=always"},
    {.flags = "-E -ffreestanding"},
};

typedef enum { AS_C, AS_ASSEMBLY, AS_PREPROCESSED, KIND_COUNT } Kind;

void fuzz_one(FuzzInput input) {
    size_t choice = fuzz_choose(&input, COUNT_OF(lines) * KIND_COUNT);
    Compilation c;
    compilation_start(&c, &lines[choice % COUNT_OF(lines)]);
    c.language.assembler = choice / COUNT_OF(lines) == AS_ASSEMBLY;
    c.language.preprocessed = choice / COUNT_OF(lines) == AS_PREPROCESSED;
    compilation_read_c(&c, input);
    compilation_finish(&c);
}
