// Float FIR filter whose length is fixed at build time.
#include <stddef.h>

#define TAPS 7

void fir_f32(float *restrict y, const float *restrict x, const float h[restrict TAPS],
             size_t count) {
    for (size_t n = 0; n < count; n++) {
        float acc = 0.0f;
        for (size_t k = 0; k < TAPS; k++)
            acc += h[k] * x[n + TAPS - 1 - k];
        y[n] = acc;
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    float *x = IN(float, n + TAPS - 1), *h = IN(float, TAPS), *y = OUT(float, n);
    TIMED(fir_f32(y, x, h, n));
}
#endif
