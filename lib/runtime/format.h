// IEEE binary32 or binary64, by the includer's WIDTH. Floats travel as integers, and so in core
// registers under every calling convention. Results are what the FPU gives in its reset state:
// rounded to nearest even, with subnormals, and with NaNs passed on by Arm's rules.
#pragma once

#include "lib/runtime/helper.h"

#if WIDTH == 32
typedef uint32_t Bits;
#define FRACTION_BITS 23
#define leading_zeros leading_zeros_32
#define AEABI(before, after) __aeabi_##before##f##after
#else
typedef uint64_t Bits;
#define FRACTION_BITS 52
#define leading_zeros leading_zeros_64
#define AEABI(before, after) __aeabi_##before##d##after
#endif

enum {
    EXPONENT_BITS = WIDTH - 1 - FRACTION_BITS,
    TOP_EXPONENT = (1 << EXPONENT_BITS) - 1,
    BIAS = TOP_EXPONENT / 2,
    SPARE_BITS = EXPONENT_BITS - 1, // below the last place, in a significand about to be rounded
};

#define SIGN ((Bits)1 << (WIDTH - 1))
#define HIDDEN ((Bits)1 << FRACTION_BITS)
#define QUIET (HIDDEN >> 1)
#define INFINITE ((Bits)TOP_EXPONENT << FRACTION_BITS)

static inline Bits magnitude(Bits x) {
    return x & ~SIGN;
}

static inline int exponent_of(Bits x) {
    return (int)(x >> FRACTION_BITS) & TOP_EXPONENT;
}

static inline bool is_nan(Bits x) {
    return magnitude(x) > INFINITE;
}

// Sets the lowest bit if any that is shifted out was set.
static inline Bits shift_sticky(Bits x, int count) {
    if (count >= WIDTH)
        return x != 0;
    return x >> count | (x << 1 << (WIDTH - 1 - count) != 0);
}

// The significand's leading bit is the one below the sign's, and `exponent` is that bit's, biased.
static inline Bits round_and_pack(Bits sign, int exponent, Bits significand) {
    if (exponent >= TOP_EXPONENT)
        return sign | INFINITE;
    if (exponent < 1) {
        significand = shift_sticky(significand, 1 - exponent);
        exponent = 1;
    }
    significand += (1U << (SPARE_BITS - 1)) - 1 + (significand >> SPARE_BITS & 1);
    // The hidden bit, and any carry from rounding, add into the exponent.
    return sign | (((Bits)(exponent - 1) << FRACTION_BITS) + (significand >> SPARE_BITS));
}
