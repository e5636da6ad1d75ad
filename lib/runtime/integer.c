// Integer operations that mcc does in line, but that objects built for smaller cores call.
#include "lib/runtime/helper.h"

static inline uint64_t pair(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

// Counts are from 0 to 63.
HELPER uint64_t __aeabi_llsl(uint64_t x, int count) {
    uint32_t high = (uint32_t)(x >> 32), low = (uint32_t)x;
    if (count >= 32)
        return pair(low << (count - 32), 0);
    return pair(high << count | low >> 1 >> (31 - count), low << count);
}

HELPER uint64_t __aeabi_llsr(uint64_t x, int count) {
    uint32_t high = (uint32_t)(x >> 32), low = (uint32_t)x;
    if (count >= 32)
        return high >> (count - 32);
    return pair(high >> count, low >> count | high << 1 << (31 - count));
}

HELPER uint64_t __aeabi_lasr(uint64_t x, int count) {
    uint64_t fill = 0 - (x >> 63);
    return __aeabi_llsr(x ^ fill, count) ^ fill;
}

HELPER uint64_t __aeabi_lmul(uint64_t a, uint64_t b) {
    return a * b;
}

HELPER int __aeabi_lcmp(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

HELPER int __aeabi_ulcmp(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

HELPER int32_t __aeabi_idiv(int32_t a, int32_t b) {
    return a / b;
}

HELPER uint32_t __aeabi_uidiv(uint32_t a, uint32_t b) {
    return a / b;
}

// The quotient is in r0, and the remainder in r1.
HELPER uint64_t __aeabi_idivmod(int32_t a, int32_t b) {
    return pair((uint32_t)(a % b), (uint32_t)(a / b));
}

HELPER uint64_t __aeabi_uidivmod(uint32_t a, uint32_t b) {
    return pair(a % b, a / b);
}
