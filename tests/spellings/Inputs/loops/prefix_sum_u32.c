#include "bench/loops/prefix_sum_u32.c"
#include "spelling.h"

void first(uint32_t *bins, size_t count) {
    uint32_t total = 0;
    while (count--) {
        total += *bins;
        *bins++ = total;
    }
}

void second(uint32_t *bins, size_t count) {
    for (unsigned i = 0; i + 1 < count; i++)
        bins[i + 1] = bins[i] + bins[i + 1];
}

// It counts down, so there is no recurrence.
void near_miss(uint32_t *bins, size_t count) {
    for (size_t i = count; i > 1; i--)
        bins[i - 1] += bins[i - 2];
}
