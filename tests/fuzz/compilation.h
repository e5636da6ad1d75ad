// One unit's way through the compiler, from memory to memory, with the verifiers on.
#pragma once

#include "cc/driver/options.h"
#include "cc/ir/unit.h"
#include "tests/fuzz/fuzz.h"

// Flags, with a space between them. The rest is filled in when they are first used.
typedef struct {
    const char *flags;
    Arena arena;
    Diagnostics diag;
    Options options;
    Machine machine;
} CommandLine;

typedef struct {
    const Options *options;
    Arena arena, scratch;
    NameTable names;
    SourceManager sources;
    Diagnostics diag;
    LanguageOptions language;
    Context ctx;
    Unit *unit; // NULL until there is IR
    Buffer messages, output;
} Compilation;

void compilation_start(Compilation *c, CommandLine *line);
void compilation_finish(Compilation *c);
// Goes as far as the flags ask, but no further than IR. The text can include itself, as "input.c",
// and the compiler's own headers. No other file exists.
void compilation_read_c(Compilation *c, FuzzInput text);
// `text` ends in a line end.
void compilation_read_ir(Compilation *c, const char *text);
// If there has been no error, takes the IR on to the goal that the flags name.
void compilation_translate(Compilation *c);
