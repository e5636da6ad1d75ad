// Float FIR filter with any number of taps, added in order.
#include <stddef.h>
#include <stdint.h>

void convolve_f32(const float *x, const float *h, float *y, int taps, int count) {
    for (int i = 0; i < count; i++) {
        y[i] = 0.0f;
        for (int k = 0; k < taps; k++)
            y[i] += h[k] * x[i + taps - 1 - k];
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 45, 128) {
    int taps = bench_pick(15, 1, 20);
    float *x = IN(float, n + taps - 1), *h = IN(float, taps), *y = OUT(float, n);
    TIMED(convolve_f32(x, h, y, taps, n));
}
#endif
