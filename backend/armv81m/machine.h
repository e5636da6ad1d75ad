// The hardware mode and ABI that the target flags select. No pass tests a CPU's name.
#pragma once

#include "cc/ir/target.h"
#include "cc/support/arena.h"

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
    unsigned hardware; // the features that assembly may use, even under `general_regs_only`
    unsigned features; // follows from the mode, but for FEATURE_DSP
    // `fp` and `mve` are then none, while the ABI and the libraries remain those of the hardware.
    bool general_regs_only;
    const char *arch;     // the hardware, as GNU as spells it after -march=
    const char *multilib; // the folder of the libraries that suit it, as GCC names it
    Target target;
} Machine;

// The target flags as given. All zero selects a full Cortex-M55 with the hard-float ABI.
typedef struct {
    const char *cpu, *arch, *fpu, *float_abi; // what follows -mcpu= and so on, or NULL
    bool general_regs_only, secure_state, signed_char, int_enums, aligned_access_only;
} MachineFlags;

// Fills in `machine`, which must then stay where it is. Returns NULL, or what is wrong with the
// flags. Each flag and suffix means what it does to arm-none-eabi-gcc.
const char *machine_init(Machine *machine, Arena *arena, const MachineFlags *flags);

static inline bool machine_has(const Machine *machine, unsigned features) {
    return (machine->features & features) == features;
}
