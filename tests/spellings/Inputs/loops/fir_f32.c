#include "bench/loops/fir_f32.c"
#include "spelling.h"

void first(float *restrict y, const float *restrict x, const float h[restrict TAPS], size_t count) {
    for (; count; count--, x++)
        *y++ = h[0] * x[6] + h[1] * x[5] + h[2] * x[4] + h[3] * x[3] + h[4] * x[2] + h[5] * x[1] +
               h[6] * x[0];
}

void second(float *restrict y, const float *restrict x, const float h[restrict TAPS],
            size_t count) {
    for (unsigned n = 0; n < count; n++) {
        const float *newest = &x[n + TAPS - 1];
        y[n] = 0;
        for (uint8_t k = 0; k < TAPS; k++)
            y[n] += h[k] * *newest--;
    }
}

// The last tap reads the output before.
void near_miss(float *restrict y, const float *restrict x, const float h[restrict TAPS],
               size_t count) {
    for (size_t n = 1; n < count; n++) {
        float acc = 0;
        for (size_t k = 0; k < TAPS - 1; k++)
            acc += h[k] * x[n + TAPS - 1 - k];
        y[n] = acc + h[TAPS - 1] * y[n - 1];
    }
}
