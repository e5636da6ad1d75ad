// One-pole low-pass filter: a true recurrence.
#include <stddef.h>
#include <stdint.h>

int32_t smooth_q15(int16_t *x, size_t n, int32_t state) {
    for (size_t i = 0; i < n; i++) {
        state += (x[i] - state) >> 3;
        x[i] = (int16_t)state;
    }
    return state;
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int16_t *x = OUT(int16_t, n);
    int32_t state = bench_pick(0, -32768, 32767);
    TIMED(state = smooth_q15(x, n, state));
    RESULT(state);
}
#endif
