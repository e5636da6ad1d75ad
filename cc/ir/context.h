// What every pass is handed: the options that shape code, the target, diagnostics and memory.
#pragma once

#include <string.h>

#include "cc/ir/target.h"
#include "cc/support/buffer.h"
#include "cc/support/name.h"
#include "cc/support/prefix_map.h"
#include "cc/support/vec.h"

typedef enum {
    LEVEL_O0,
    LEVEL_OG,
    LEVEL_O1,
    LEVEL_O2,
    LEVEL_O3,
    LEVEL_OS,
    LEVEL_OZ,
} OptLevel;

typedef enum { EXPLAIN_NOTHING, EXPLAIN_TEXT, EXPLAIN_JSON } ExplainForm;

// Which functions the stack protector guards, beside those with the `stack_protect` attribute.
typedef enum {
    PROTECT_NONE, // not even those
    PROTECT_MARKED,
    PROTECT_BUFFERS,
    PROTECT_STRONG, // any whose frame is reached through a pointer
    PROTECT_ALL,
} StackProtection;

// -g0 to -g3. Each has all that the one before has.
typedef enum { DEBUG_NONE, DEBUG_LINES, DEBUG_VARIABLES, DEBUG_MACROS } DebugLevel;

// None of these may change the code.
typedef struct {
    DebugLevel level;
    unsigned dwarf_version;
    const char *producer, *folder; // the compiler's name, and where it was run
    PrefixMaps prefix_maps;
} DebugOptions;

typedef struct {
    DebugOptions debug;
    OptLevel level;
    bool verify; // run the verifiers after every pass

    // The front end turns these into flags on instructions, and passes read only the flags.
    bool wrapv;           // -fwrapv
    bool strict_aliasing; // -fstrict-aliasing
    bool fp_contract;     // -ffp-contract=fast
    bool associative_math, reciprocal_math, finite_math, no_signed_zeros;
    bool math_errno;

    bool ieee_subnormals; // -fdenormal-fp-math=ieee: float loops stay scalar
    bool vectorise;
    bool builtins;            // calls of the C library may be understood, and introduced
    TextVec unknown_builtins; // but not these: -fno-builtin-NAME
    bool function_sections, data_sections;
    ExplainForm explain;
    bool check_alignment; // -mcheck-alignment: trap on a misaligned vector access

    bool null_is_valid; // -fno-delete-null-pointer-checks: an object may lie at address 0
    bool frame_pointer, long_calls, no_tail_calls, no_inlining;
    bool source_order;       // -fno-toplevel-reorder
    bool zeros_in_data;      // -fno-zero-initialized-in-bss
    uint32_t function_align; // in bytes; 0 for the usual
    StackProtection stack_protection;
} CodeOptions;

typedef struct Context {
    CodeOptions options;
    const Target *target;
    struct Diagnostics *diag;
    NameTable *names;
    Arena *arena;        // lives as long as the unit
    Arena *scratch;      // reset after each pass
    Buffer *stack_usage; // if set, gains a line for each function that is emitted
} Context;

static inline bool optimising_for_size(const Context *ctx) {
    return ctx->options.level == LEVEL_OS || ctx->options.level == LEVEL_OZ;
}

// Whether a function of this name may be taken for the C library's.
static inline bool library_is_known(const Context *ctx, const char *name) {
    for (uint32_t i = 0; i < ctx->options.unknown_builtins.count; i++)
        if (strcmp(ctx->options.unknown_builtins.items[i], name) == 0)
            return false;
    return ctx->options.builtins;
}
