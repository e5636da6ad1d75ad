// Conversions between half, single and double precision. A NaN becomes quiet, and keeps the top of
// its payload.
#include "lib/runtime/helper.h"

// Formats are given as a width and a count of fraction bits.
#define HALF 16, 10
#define SINGLE 32, 23
#define DOUBLE 64, 52
#define INLINE static inline __attribute__((always_inline))

INLINE int top_exponent(int width, int fraction_bits) {
    return (1 << (width - 1 - fraction_bits)) - 1;
}

INLINE uint64_t widen(uint32_t x, int width, int bits, int wide_width, int wide_bits) {
    int top = top_exponent(width, bits), wide_top = top_exponent(wide_width, wide_bits);
    uint64_t sign = (uint64_t)(x >> (width - 1) & 1) << (wide_width - 1);
    uint32_t hidden = 1U << bits, fraction = x & (hidden - 1);
    int exponent = (int)(x >> bits) & top;
    if (exponent == top) {
        fraction |= fraction ? hidden >> 1 : 0;
        exponent = wide_top;
    } else if (exponent != 0) {
        exponent += wide_top / 2 - top / 2;
    } else if (fraction != 0) {
        int shift = leading_zeros_32(fraction) - (31 - bits);
        fraction = fraction << shift & (hidden - 1);
        exponent = 1 - shift + wide_top / 2 - top / 2;
    }
    return sign | (uint64_t)exponent << wide_bits | (uint64_t)fraction << (wide_bits - bits);
}

INLINE uint32_t narrow(uint64_t x, int wide_width, int wide_bits, int width, int bits) {
    int top = top_exponent(width, bits), wide_top = top_exponent(wide_width, wide_bits);
    uint32_t sign = (uint32_t)(x >> (wide_width - 1)) << (width - 1);
    uint32_t infinity = sign | (uint32_t)top << bits;
    // The top 30 bits of the fraction, of which the last stands for all below it too.
    uint64_t aligned = x << (64 - wide_bits);
    uint32_t fraction = (uint32_t)(aligned >> 34) | (aligned << 30 != 0);
    int exponent = (int)(x >> wide_bits) & wide_top, spare = 30 - bits;
    if (exponent == wide_top)
        return fraction ? infinity | (fraction | 1U << 29) >> spare : infinity;
    exponent += top / 2 - wide_top / 2;
    if (exponent >= top)
        return infinity;
    if (exponent < -bits)
        return sign;
    uint32_t significand = fraction | 1U << 30;
    if (exponent < 1) {
        spare += 1 - exponent;
        exponent = 1;
    }
    significand += (1U << (spare - 1)) - 1 + (significand >> spare & 1);
    return sign | (((uint32_t)(exponent - 1) << bits) + (significand >> spare));
}

HELPER uint64_t __aeabi_f2d(uint32_t x) {
    return widen(x, SINGLE, DOUBLE);
}

HELPER uint32_t __aeabi_d2f(uint64_t x) {
    return narrow(x, DOUBLE, SINGLE);
}

// Only the low half of the argument counts, since callers differ over how they extend it.
HELPER uint32_t __aeabi_h2f(uint32_t x) {
    return (uint32_t)widen(x, HALF, SINGLE);
}

HELPER uint16_t __aeabi_f2h(uint32_t x) {
    return (uint16_t)narrow(x, SINGLE, HALF);
}

HELPER uint16_t __aeabi_d2h(uint64_t x) {
    return (uint16_t)narrow(x, DOUBLE, HALF);
}

uint32_t __gnu_h2f_ieee(uint32_t x) ALIAS(__aeabi_h2f);
uint16_t __gnu_f2h_ieee(uint32_t x) ALIAS(__aeabi_f2h);
uint16_t __gnu_d2h_ieee(uint64_t x) ALIAS(__aeabi_d2h);
