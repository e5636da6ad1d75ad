// The hardware mode and ABI that the target flags select. No pass tests a CPU's name.
#pragma once

#include "cc/ir/target.h"

typedef enum { FP_NONE, FP_SINGLE, FP_DOUBLE } FpMode;
typedef enum { MVE_NONE, MVE_INTEGER, MVE_FLOAT } MveMode;
typedef enum { FLOAT_ABI_SOFT, FLOAT_ABI_SOFTFP, FLOAT_ABI_HARD } FloatAbi;

// What an instruction may require. Bits of `Machine.features`.
enum {
    FEATURE_FP_REGS = 1 << 0,   // S and D registers, with their moves, loads and stores
    FEATURE_FP = 1 << 1,        // scalar half and single arithmetic
    FEATURE_FP_DOUBLE = 1 << 2, // scalar double arithmetic
    FEATURE_MVE = 1 << 3,       // integer vectors, VPR and the long shifts
    FEATURE_MVE_FLOAT = 1 << 4,
    FEATURE_DSP = 1 << 5,
};

typedef struct Machine {
    const char *cpu; // for attributes and -S only
    FpMode fp;
    MveMode mve;
    FloatAbi float_abi;
    unsigned features; // follows from the mode, but for FEATURE_DSP
    Target target;
} Machine;

static inline bool machine_has(const Machine *machine, unsigned features) {
    return (machine->features & features) == features;
}
