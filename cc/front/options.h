// What the command line says of the language and of preprocessing.
#pragma once

#include "cc/support/prefix_map.h"

typedef enum { STD_C90, STD_C94, STD_C99, STD_C11, STD_C17, STD_C23 } Standard;

// -D (`text` is NAME, NAME=VALUE or NAME(ARGS)=VALUE) or -U.
typedef struct {
    const char *text;
    bool undefine;
} MacroOption;

// What ISO C can't ask of the file system. Any may be NULL.
typedef struct {
    // Gives two numbers that are the same for all paths of one file. False unless it is a file
    // that can be read as one (not a folder).
    bool (*identify)(const char *path, uint64_t identity[2]);
    // Appends the names in a folder, in any order.
    void (*list_folder)(Arena *arena, const char *path, TextVec *names);
} FileSystem;

typedef struct LanguageOptions {
    Standard standard;
    bool gnu;                        // -std=gnuNN, not -std=cNN
    bool freestanding;               // -ffreestanding
    bool gnu89_inline;               // -fgnu89-inline, or a C90 standard
    bool common;                     // -fcommon
    bool single_precision_constants; // -fsingle-precision-constant
    bool lax_vector_conversions;     // -flax-vector-conversions
    bool ms_extensions;              // -fms-extensions

    bool assembler;            // the input is assembly: a .S file
    bool preprocessed;         // the input is a .i file: no macro is expanded
    bool trigraphs;            // -trigraphs; ISO modes before C23 have them anyway
    bool no_predefines;        // -undef
    bool fast_math;            // -ffast-math, for __FAST_MATH__
    bool skip_missing_headers; // -MG

    // Searched in this order: -iquote (for "..." only), -I, then as system headers -isystem, the
    // compiler's, the C library's and -idirafter.
    TextVec quote_paths, include_paths, system_paths;
    VEC(MacroOption) macros;              // in command-line order
    TextVec macro_files, forced_includes; // -imacros, -include
    PrefixMaps prefix_maps;               // for __FILE__

    const char *version; // mcc's own, as MAJOR.MINOR.PATCH, for __mcc__ and __VERSION__
    FileSystem files;
} LanguageOptions;
