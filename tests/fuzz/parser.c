// The parser and its checks, then lowering and the IR's verifier.
#include "tests/fuzz/compilation.h"

static CommandLine lines[] = {
    {.flags = "-undef -Wall -Wextra"},
    {.flags = "-undef -std=gnu23 -O2 -g3 -Wall -Wextra -Wconversion -Wshadow -Wformat=2"},
    {.flags = "-undef -std=c23 -pedantic -mfloat-abi=soft -fno-short-enums -fsigned-char"},
    {.flags = "-undef -std=gnu90 -fcommon -fms-extensions -flax-vector-conversions -g"},
    {.flags = "-undef -std=c11 -pedantic -mcmse -Ofast -mno-unaligned-access"},
    {.flags = "-undef -Os -mfloat-abi=softfp -fwrapv -ffreestanding -fmax-errors=0"},
};

void fuzz_one(FuzzInput input) {
    Compilation c;
    compilation_start(&c, &lines[fuzz_choose(&input, COUNT_OF(lines))]);
    compilation_read_c(&c, input);
    compilation_finish(&c);
}
