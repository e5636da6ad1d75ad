// Values survive spilling, calls, rotation around a loop and frames too large for an offset.
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
// RUN: mcc run -Os %s
// RUN: mcc run -O2 -mfloat-abi=soft %s
#include <stdint.h>

#include "Inputs/expect.h"

enum { COUNT = 20, ROUNDS = 37 };

static volatile uint32_t noise = 3;

NOINLINE uint32_t opaque(uint32_t x) {
    return x * noise + 1;
}

// clang-format off
#define EACH(DO) DO(0, 1) DO(1, 2) DO(2, 3) DO(3, 4) DO(4, 5) DO(5, 6) DO(6, 7) DO(7, 8) DO(8, 9) \
    DO(9, 10) DO(10, 11) DO(11, 12) DO(12, 13) DO(13, 14) DO(14, 15) DO(15, 16) DO(16, 17) \
    DO(17, 18) DO(18, 19)
#define DECLARE(i, next) uint32_t w##next = next; double d##next = next;
#define ROTATE(i, next) w##i = w##next; d##i = d##next;
#define SUM(i, next) sum = sum * 31 + w##next + (uint32_t)d##next;
// clang-format on

// More words and doubles than there are registers, each taking its neighbour's place every round.
NOINLINE uint32_t rotate_in_registers(unsigned rounds) {
    uint32_t w0 = 0, sum = 0;
    double d0 = 0;
    EACH(DECLARE)
    while (rounds--) {
        uint32_t word = w0 & 1 ? opaque(w0) : w0 + 5;
        double real = d0 + 1;
        EACH(ROTATE)
        w19 = word;
        d19 = real;
    }
    sum = w0 + (uint32_t)d0;
    EACH(SUM)
    return sum;
}

static uint32_t rotate_in_memory(unsigned rounds) {
    volatile uint32_t words[COUNT], reals[COUNT];
    for (unsigned i = 0; i < COUNT; i++)
        words[i] = reals[i] = i;
    for (unsigned round = 0; round < rounds; round++) {
        uint32_t word = words[round % COUNT];
        words[round % COUNT] = word & 1 ? opaque(word) : word + 5;
        reals[round % COUNT]++;
    }
    uint32_t sum = 0;
    for (unsigned i = 0; i < COUNT; i++)
        sum = sum * 31 + words[(rounds + i) % COUNT] + reals[(rounds + i) % COUNT];
    return sum;
}

// The last arguments, and the ends of the arrays, are beyond the reach of LDR and VLDR.
NOINLINE double far_apart(int a, int b, int c, int d, int e, unsigned length) {
    volatile double reals[700];
    volatile uint8_t bytes[70000];
    volatile uint8_t varying[length];
    reals[0] = a;
    reals[699] = b;
    bytes[69999] = (uint8_t)c;
    varying[length - 1] = (uint8_t)d;
    return reals[0] + reals[699] + bytes[69999] + varying[length - 1] + e + opaque(0);
}

int main(void) {
    for (unsigned rounds = 0; rounds <= ROUNDS; rounds++)
        EXPECT(rotate_in_registers(rounds) == rotate_in_memory(rounds));
    EXPECT(far_apart(1, 2, 3, 4, 5, 9) == 16);
    return 0;
}
