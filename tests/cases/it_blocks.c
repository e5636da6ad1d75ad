// Short conditionals that end up in IT blocks: a conditional conversion whose mnemonic also
// spells a vector instruction, conditions that must survive a second flag-setting operation,
// and signed compares that a nearby subtraction's flags cannot stand in for.
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
// RUN: mcc run -Os %s
#include <stdint.h>

#define NOINLINE __attribute__((noinline))
static volatile int32_t edges[] = {0, 1, -1, 77, -4096, INT32_MAX, INT32_MIN};
static volatile float real = -41.75f;
static volatile int yes = 1, no = 0;

NOINLINE int32_t truncate_if(float x, int wanted, int32_t otherwise) {
    if (wanted != 0)
        otherwise = (int32_t)x;
    return otherwise;
}

NOINLINE float truncate_in_place(float x, float fallback) {
    return x != fallback ? (float)(int32_t)x : fallback;
}

NOINLINE int32_t whole_unless(float x, float sentinel) {
    return x == sentinel ? -7 : (int32_t)x;
}

NOINLINE uint64_t step_if_less(uint64_t wide, int32_t a, int32_t b) {
    return a < b ? wide + 0x80000001u : wide - 3;
}

/* The difference wraps, so its sign is not the order of a and b. */
NOINLINE uint32_t wrapped_gap(int32_t a, int32_t b) {
    int32_t gap = (int32_t)((uint32_t)a - (uint32_t)b);
    return gap > 0 ? (uint32_t)gap : a > b ? 5 : 6;
}

NOINLINE uint32_t two_conditions(uint32_t a, uint32_t b) {
    uint32_t shifted = a << 31, sum = a + b;
    if (shifted != 0 && sum < a)
        return sum ^ 9;
    return a >= b ? shifted : b;
}

int main(void) {
    if (truncate_if(real, yes, 8) != -41 || truncate_if(real, no, 8) != 8)
        return 1;
    if (truncate_in_place(real, 0.5f) != -41.0f || truncate_in_place(real, real) != -41.75f)
        return 2;
    if (whole_unless(real, 0.5f) != -41 || whole_unless(real, real) != -7)
        return 3;
    for (int i = 0; i < 7; i++)
        for (int j = 0; j < 7; j++) {
            volatile int64_t exact = (int64_t)edges[i] - edges[j];
            volatile uint32_t a = edges[i], b = edges[j], gap = (uint32_t)exact;
            volatile uint64_t sum = (uint64_t)a + b;
            if (step_if_less(0x180000002, edges[i], edges[j]) !=
                (exact < 0 ? 0x200000003 : 0x17fffffff))
                return 4;
            if (wrapped_gap(edges[i], edges[j]) != (gap - 1 < 0x7fffffff ? gap : exact > 0 ? 5 : 6))
                return 5;
            if (two_conditions(a, b) != ((a & 1) && sum >> 32 ? (uint32_t)sum ^ 9
                                         : a >= b             ? a << 31
                                                              : b))
                return 6;
        }
    return 0;
}
