// First-order high-pass filter, in place, with its state kept between blocks.
#include <stddef.h>
#include <stdint.h>

void preemphasis_f32(float *x, int n, float *state) {
    float previous = *state;
    for (int i = 0; i < n; i++) {
        float sample = x[i];
        x[i] = sample - 0.97f * previous;
        previous = sample;
    }
    *state = previous;
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    float *x = OUT(float, n), *state = OUT(float, 1);
    TIMED(preemphasis_f32(x, n, state));
}
#endif
