// Conversions between integers and floats of the includer's WIDTH. Like the FPU's, those to an
// integer saturate, and give zero for a NaN.
#pragma once

#include "lib/runtime/format.h"

static Bits from_word(Bits sign, uint32_t value) {
    if (value == 0)
        return 0;
    int zeros = leading_zeros_32(value);
    Bits top = (Bits)(value << zeros) << (WIDTH - 32);
    return round_and_pack(sign, BIAS + 31 - zeros, top >> 1 | (top & 1));
}

static Bits from_long(Bits sign, uint64_t value) {
    if (value == 0)
        return 0;
    int zeros = leading_zeros_64(value);
    value <<= zeros;
    Bits significand = (Bits)(value >> (65 - WIDTH)) | (value << (WIDTH - 1) != 0);
    return round_and_pack(sign, BIAS + 63 - zeros, significand);
}

HELPER Bits AEABI(ui2, )(uint32_t x) {
    return from_word(0, x);
}

HELPER Bits AEABI(i2, )(int32_t x) {
    return from_word(x < 0 ? SIGN : 0, x < 0 ? 0 - (uint32_t)x : (uint32_t)x);
}

HELPER Bits AEABI(ul2, )(uint64_t x) {
    return from_long(0, x);
}

HELPER Bits AEABI(l2, )(int64_t x) {
    return from_long(x < 0 ? SIGN : 0, x < 0 ? 0 - (uint64_t)x : (uint64_t)x);
}

// The whole part of the magnitude, or `limit` if that is less.
static uint32_t to_word(Bits x, uint32_t limit) {
    int exponent = exponent_of(x) - BIAS;
    if (exponent < 0 || is_nan(x))
        return 0;
    if (exponent > 31)
        return limit;
    uint32_t whole = (uint32_t)((x << EXPONENT_BITS | SIGN) >> (WIDTH - 32)) >> (31 - exponent);
    return whole < limit ? whole : limit;
}

static uint64_t to_long(Bits x, uint64_t limit) {
    int exponent = exponent_of(x) - BIAS;
    if (exponent < 0 || is_nan(x))
        return 0;
    if (exponent > 63)
        return limit;
    uint64_t whole = (uint64_t)(x << EXPONENT_BITS | SIGN) << (64 - WIDTH) >> (63 - exponent);
    return whole < limit ? whole : limit;
}

HELPER uint32_t AEABI(, 2uiz)(Bits x) {
    return x & SIGN ? 0 : to_word(x, UINT32_MAX);
}

HELPER int32_t AEABI(, 2iz)(Bits x) {
    return (int32_t)(x & SIGN ? 0 - to_word(x, (uint32_t)INT32_MIN) : to_word(x, INT32_MAX));
}

HELPER uint64_t AEABI(, 2ulz)(Bits x) {
    return x & SIGN ? 0 : to_long(x, UINT64_MAX);
}

HELPER int64_t AEABI(, 2lz)(Bits x) {
    return (int64_t)(x & SIGN ? 0 - to_long(x, (uint64_t)INT64_MIN) : to_long(x, INT64_MAX));
}
