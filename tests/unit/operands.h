// Repeatable operands for arithmetic tests, rich in the patterns at which rounding and carries go
// wrong.
#pragma once

#include <stdint.h>

static inline uint64_t random_word(uint64_t *state) {
    *state ^= *state << 13;
    *state ^= *state >> 7;
    *state ^= *state << 17;
    return *state;
}

// Any length, and often with long runs of zeros or ones.
static inline uint64_t random_integer(uint64_t *state) {
    uint64_t choice = random_word(state), bits = random_word(state);
    uint64_t run = UINT64_MAX << (choice >> 8 & 63), bit = (uint64_t)1 << (choice >> 16 & 63);
    switch (choice & 7) {
    case 0: return bits;
    case 1: return bits & run;
    case 2: return bits | run;
    case 3: return bit + (bits & 3) - 2;
    case 4: return run ^ bit;
    case 5: return 0 - run + bit;
    default: return bits >> (choice >> 8 & 63);
    }
}

// The bits of a float, often near the ends of the range or within reach of 1.
static inline uint64_t random_float(uint64_t *state, unsigned width) {
    unsigned fraction_bits = width == 32 ? 23 : 52;
    uint64_t top = width == 32 ? 0xff : 0x7ff, choice = random_word(state), spread = choice >> 16;
    uint64_t exponents[] = {spread & top,         spread % 3,
                            top - spread % 3,     top / 2 - 2 + spread % 70,
                            top / 2 + spread % 3, (top / 2 - spread % 160) & top};
    uint64_t fraction = choice & 0x700 ? random_integer(state) : 0;
    return (choice & 1) << (width - 1) | exponents[(choice >> 1 & 127) % 6] << fraction_bits |
           (fraction & (((uint64_t)1 << fraction_bits) - 1));
}
