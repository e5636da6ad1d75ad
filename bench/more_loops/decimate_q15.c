// Low-pass filter that keeps every other output.
#include <stddef.h>
#include <stdint.h>

void decimate_q15(const int16_t *x, const int16_t *h, int16_t *y, unsigned taps, unsigned outputs) {
    for (unsigned i = 0; i < outputs; i++) {
        int64_t acc = 0;
        for (unsigned k = 0; k < taps; k++)
            acc += x[2 * i + k] * h[k];
        y[i] = (int16_t)(acc >> 15);
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 45, 128) {
    int taps = bench_pick(32, 1, 40);
    int16_t *x = IN(int16_t, 2 * n + taps), *h = IN(int16_t, taps), *y = OUT(int16_t, n);
    TIMED(decimate_q15(x, h, y, taps, n));
}
#endif
