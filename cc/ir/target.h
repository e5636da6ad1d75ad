// All that cc/ knows of the machine. The back end fills it in from the target flags.
#pragma once

#include "cc/ir/type.h"

typedef struct {
    uint8_t size, align;
} ScalarLayout;

// How C's types are laid out. `char` has 8 bits, and the byte order is little-endian.
typedef struct {
    ScalarLayout short_int, plain_int, long_int, long_long, pointer;
    ScalarLayout half, single, double_float, long_double;
    uint8_t max_align;   // of any type; also of the stack at a call
    bool char_is_signed; // plain `char`
    bool short_enums;    // an enum takes the smallest type that fits
} DataLayout;

typedef struct {
    const char *name, *value;
} TargetMacro;

typedef struct Target {
    DataLayout layout;
    const TargetMacro *macros; // what the machine predefines; ends with a null name

    // The calling convention passes floats, vectors and aggregates of them in FP registers.
    bool hard_float_abi;

    // What is legal. `legalise` rewrites the rest.
    uint8_t float_bits;    // the widest float with scalar arithmetic: 0, 32 or 64
    uint8_t vector_bits;   // 0 without a vector unit
    bool float_vectors;    // f16 and f32 lanes have arithmetic
    bool long_shifts;      // one instruction shifts a pair of words
    bool dsp;              // scalar saturating add, and multiplies of halves and for the high word
    bool hardware_loops;   // counted loops can end without a compare
    bool unaligned_access; // a 16- or 32-bit integer load or store takes any address
    uint16_t offset_reach; // a word access can add any lesser number to its address

    bool secure_state; // the code is for TrustZone's secure side
    // The same without FP or vector registers, for the functions that ask for that.
    const struct Target *general_regs_only;

    const struct IntrinsicRow *intrinsics; // see intrinsic.h; ends with a row that has no name

    const struct Machine *machine; // the back end's own description, opaque to cc/
} Target;
