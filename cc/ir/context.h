// What every pass is handed: the options that shape code, the target, diagnostics and memory.
#pragma once

#include "cc/ir/target.h"
#include "cc/support/name.h"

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

typedef struct {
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
    bool builtins; // calls of the C library may be understood, and introduced
    bool function_sections, data_sections;
    ExplainForm explain;
    bool check_alignment; // -mcheck-alignment: trap on a misaligned vector access
} CodeOptions;

typedef struct Context {
    CodeOptions options;
    const Target *target;
    struct Diagnostics *diag;
    NameTable *names;
    Arena *arena;   // lives as long as the unit
    Arena *scratch; // reset after each pass
} Context;

static inline bool optimising_for_size(const Context *ctx) {
    return ctx->options.level == LEVEL_OS || ctx->options.level == LEVEL_OZ;
}
