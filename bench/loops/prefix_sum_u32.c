// Turns a histogram into a cumulative one: a true recurrence through memory.
#include <stddef.h>
#include <stdint.h>

void prefix_sum_u32(uint32_t *bins, size_t count) {
    for (size_t i = 1; i < count; i++)
        bins[i] += bins[i - 1];
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    uint32_t *bins = OUT(uint32_t, n);
    TIMED(prefix_sum_u32(bins, n));
}
#endif
