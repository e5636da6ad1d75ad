// Soft-float addition, multiplication and division, for the includer's WIDTH.
#pragma once

#include "lib/runtime/format.h"

// The first signalling NaN, or else the first NaN, or else the default one.
static Bits nan_result(Bits a, Bits b) {
    bool b_signals = is_nan(b) && !(b & QUIET);
    if (is_nan(a) && !(b_signals && (a & QUIET)))
        return a | QUIET;
    return (is_nan(b) ? b : INFINITE) | QUIET;
}

static Bits add(Bits a, Bits b) {
    bool b_is_larger = magnitude(b) > magnitude(a), subtracts = ((a ^ b) & SIGN) != 0;
    Bits large = b_is_larger ? b : a, small = b_is_larger ? a : b;
    int exponent = exponent_of(large), small_exponent = exponent_of(small);
    if (exponent == TOP_EXPONENT)
        return is_nan(large) || (a ^ b) == SIGN ? nan_result(a, b) : large;
    if ((a ^ b) == SIGN)
        return 0;
    if (exponent == 0) // subnormals add as integers
        return subtracts ? large - magnitude(small) : large + magnitude(small);

    // One bit is left free at the top, for a carry.
    Bits sum = ((large & (HIDDEN - 1)) | HIDDEN) << (SPARE_BITS - 1);
    Bits addend = small & (HIDDEN - 1);
    addend = small_exponent ? addend | HIDDEN : addend << 1;
    addend = shift_sticky(addend << (SPARE_BITS - 1), exponent - small_exponent);
    sum = subtracts ? sum - addend : sum + addend;
    int shift = leading_zeros(sum) - 1;
    return round_and_pack(large & SIGN, exponent + 1 - shift, sum << shift);
}

HELPER Bits AEABI(, add)(Bits a, Bits b) {
    return add(a, b);
}

HELPER Bits AEABI(, sub)(Bits a, Bits b) {
    return add(a, is_nan(b) ? b : b ^ SIGN);
}

HELPER Bits AEABI(, rsub)(Bits a, Bits b) {
    return AEABI(, sub)(b, a);
}

HELPER Bits AEABI(, neg)(Bits a) {
    return a ^ SIGN;
}

// The significand of a finite number other than zero, with its leading bit at HIDDEN.
static inline Bits unpack(Bits x, int *exponent) {
    Bits fraction = x & (HIDDEN - 1);
    *exponent = exponent_of(x);
    if (*exponent != 0)
        return fraction | HIDDEN;
    int shift = leading_zeros(fraction) - EXPONENT_BITS;
    *exponent = 1 - shift;
    return fraction << shift;
}

static inline bool is_zero_or_not_finite(Bits x) {
    return magnitude(x) - 1 >= INFINITE - 1;
}

// The upper half of the product, with the lower as a sticky bit.
static inline Bits multiply_high(Bits a, Bits b) {
#if WIDTH == 32
    uint64_t product = (uint64_t)a * b;
    return (Bits)(product >> 32) | ((uint32_t)product != 0);
#else
    uint32_t a_low = (uint32_t)a, a_high = (uint32_t)(a >> 32);
    uint32_t b_low = (uint32_t)b, b_high = (uint32_t)(b >> 32);
    uint64_t low = (uint64_t)a_low * b_low;
    uint64_t cross = (uint64_t)a_high * b_low + (low >> 32);
    uint64_t middle = (uint64_t)a_low * b_high + (uint32_t)cross;
    uint64_t high = (uint64_t)a_high * b_high + (cross >> 32) + (middle >> 32);
    return high | ((uint32_t)(low | middle) != 0);
#endif
}

HELPER Bits AEABI(, mul)(Bits a, Bits b) {
    Bits sign = (a ^ b) & SIGN;
    if (is_zero_or_not_finite(a) || is_zero_or_not_finite(b)) {
        bool has_zero = magnitude(a) == 0 || magnitude(b) == 0;
        bool has_infinity = magnitude(a) == INFINITE || magnitude(b) == INFINITE;
        if (is_nan(a) || is_nan(b) || (has_zero && has_infinity))
            return nan_result(a, b);
        return has_zero ? sign : sign | INFINITE;
    }
    int a_exponent, b_exponent;
    Bits product = multiply_high(unpack(a, &a_exponent) << EXPONENT_BITS, unpack(b, &b_exponent)
                                                                              << SPARE_BITS);
    int exponent = a_exponent + b_exponent - BIAS + 1;
    if (product < SIGN >> 1) {
        product <<= 1;
        exponent--;
    }
    return round_and_pack(sign, exponent, product);
}

// Long division takes EXPONENT_BITS at a step, which is the room that a remainder has above it.
enum { DIVISION_STEPS = FRACTION_BITS / EXPONENT_BITS + 1 };

// Divides `*rest`, and leaves the remainder there.
static inline uint32_t quotient_digit(Bits *rest, Bits divisor) {
#if WIDTH == 32
    uint32_t digit = *rest / divisor;
    *rest -= digit * divisor;
#else
    // The divisor's top 21 bits give an 11-bit digit that is right, or one too small.
    uint32_t digit = (uint32_t)(*rest >> 32) / ((uint32_t)(divisor >> 32) + 1);
    *rest -= digit * divisor;
    if (*rest >= divisor) {
        *rest -= divisor;
        digit++;
    }
#endif
    return digit;
}

HELPER Bits AEABI(, div)(Bits a, Bits b) {
    Bits sign = (a ^ b) & SIGN;
    if (is_zero_or_not_finite(a) || is_zero_or_not_finite(b)) {
        if (is_nan(a) || is_nan(b) || magnitude(a) == magnitude(b))
            return nan_result(a, b);
        return magnitude(a) < magnitude(b) ? sign : sign | INFINITE;
    }
    int a_exponent, b_exponent;
    Bits rest = unpack(a, &a_exponent), divisor = unpack(b, &b_exponent), quotient = 1;
    if (rest < divisor) {
        rest <<= 1;
        a_exponent--;
    }
    rest -= divisor;
    for (int step = 0; step < DIVISION_STEPS; step++) {
        rest <<= EXPONENT_BITS;
        quotient = quotient << EXPONENT_BITS | quotient_digit(&rest, divisor);
    }
    quotient <<= WIDTH - 2 - DIVISION_STEPS * EXPONENT_BITS;
    return round_and_pack(sign, a_exponent - b_exponent + BIAS, quotient | (rest != 0));
}
