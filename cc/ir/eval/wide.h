// Two's complement numbers of 128 bits, which hold the exact result of any operation on 64.
#pragma once

#include "cc/support/base.h"

typedef struct {
    uint64_t low, high;
} Wide;

static inline Wide wide_unsigned(uint64_t x) {
    return (Wide){x, 0};
}

static inline Wide wide_signed(int64_t x) {
    return (Wide){(uint64_t)x, x < 0 ? UINT64_MAX : 0};
}

static inline bool wide_is_negative(Wide x) {
    return x.high >> 63;
}

static inline bool wide_equal(Wide a, Wide b) {
    return a.low == b.low && a.high == b.high;
}

static inline Wide wide_add(Wide a, Wide b) {
    uint64_t low = a.low + b.low;
    return (Wide){low, a.high + b.high + (low < a.low)};
}

static inline Wide wide_sub(Wide a, Wide b) {
    return (Wide){a.low - b.low, a.high - b.high - (a.low < b.low)};
}

static inline Wide wide_abs(Wide x) {
    return wide_is_negative(x) ? wide_sub((Wide){0, 0}, x) : x;
}

static inline Wide wide_mul(Wide a, Wide b) {
    uint64_t a0 = (uint32_t)a.low, a1 = a.low >> 32, b0 = (uint32_t)b.low, b1 = b.low >> 32;
    uint64_t middle = a1 * b0 + (a0 * b0 >> 32);
    uint64_t carries = (middle >> 32) + ((a0 * b1 + (uint32_t)middle) >> 32);
    return (Wide){a.low * b.low, a1 * b1 + carries + a.low * b.high + a.high * b.low};
}

// The count of either shift is below 128.
static inline Wide wide_shl(Wide x, unsigned count) {
    if (count >= 64)
        return (Wide){0, x.low << (count - 64)};
    return count ? (Wide){x.low << count, x.high << count | x.low >> (64 - count)} : x;
}

// Keeps the sign.
static inline Wide wide_shr(Wide x, unsigned count) {
    uint64_t fill = wide_is_negative(x) ? UINT64_MAX : 0;
    if (count >= 64) {
        x = (Wide){x.high, fill};
        count -= 64;
    }
    if (count == 0)
        return x;
    return (Wide){x.low >> count | x.high << (64 - count), x.high >> count | fill << (64 - count)};
}

static inline unsigned wide_length(Wide x) {
    return x.high ? 64 + bit_length(x.high) : bit_length(x.low);
}
