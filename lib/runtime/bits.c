// Counting bits. Only the builtin for a word's leading zeros is used, since it is one instruction,
// whereas the others might be compiled to calls of these.
#include "lib/runtime/helper.h"

static inline int ones(uint32_t x) {
    x -= x >> 1 & 0x55555555;
    x = (x & 0x33333333) + (x >> 2 & 0x33333333);
    return (int)(((x + (x >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24);
}

static inline int parity(uint32_t x) {
    for (int shift = 16; shift > 0; shift /= 2)
        x ^= x >> shift;
    return (int)(x & 1);
}

// The position of the lowest set bit, counted from 1; 0 if there is none.
static inline int first_set(uint32_t x) {
    return x ? 32 - leading_zeros_32(x & (0 - x)) : 0;
}

HELPER int __popcountsi2(uint32_t x) {
    return ones(x);
}

HELPER int __popcountdi2(uint64_t x) {
    return ones((uint32_t)x) + ones((uint32_t)(x >> 32));
}

HELPER int __paritysi2(uint32_t x) {
    return parity(x);
}

HELPER int __paritydi2(uint64_t x) {
    return parity((uint32_t)(x ^ x >> 32));
}

HELPER int __ffssi2(uint32_t x) {
    return first_set(x);
}

HELPER int __ffsdi2(uint64_t x) {
    return (uint32_t)x || !x ? first_set((uint32_t)x) : 32 + first_set((uint32_t)(x >> 32));
}

HELPER int __ctzsi2(uint32_t x) {
    return x ? first_set(x) - 1 : 32;
}

HELPER int __ctzdi2(uint64_t x) {
    return x ? __ffsdi2(x) - 1 : 64;
}

HELPER int __clzsi2(uint32_t x) {
    return x ? leading_zeros_32(x) : 32;
}

HELPER int __clzdi2(uint64_t x) {
    return x ? leading_zeros_64(x) : 64;
}

HELPER int __clrsbsi2(uint32_t x) {
    return leading_zeros_32((x ^ x << 1) | 1);
}

HELPER int __clrsbdi2(uint64_t x) {
    return leading_zeros_64((x ^ x << 1) | 1);
}
