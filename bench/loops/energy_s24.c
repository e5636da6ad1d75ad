// Energy of 24-bit samples held in words.
#include <stddef.h>
#include <stdint.h>

int64_t energy_s24(const int32_t *samples, size_t count) {
    int64_t energy = 0;

    for (const int32_t *p = samples; p < samples + count; p++)
        energy += (int64_t)*p * *p;
    return energy;
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int32_t *samples = IN_RANGE(int32_t, n, -(1 << 23), (1 << 23) - 1);
    int64_t energy;
    TIMED(energy = energy_s24(samples, n));
    RESULT(energy);
}
#endif
