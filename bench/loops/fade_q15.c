// Applies a linear gain ramp in place.
#include <stdint.h>

void fade_q15(int16_t *samples, int count, int32_t start_gain, int32_t step) {
    for (int i = 0; i < count; i++) {
        int32_t gain = start_gain + i * step;
        samples[i] = (int16_t)((samples[i] * gain) >> 15);
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int32_t from = bench_pick(0, 0, 32768), to = bench_pick(32768, 0, 32768),
            step = (to - from) / (n + 1);
    int16_t *samples = OUT(int16_t, n);
    TIMED(fade_q15(samples, n, from, step));
}
#endif
