// One in-place radix-2 FFT stage on split real and imaginary arrays.

void fft_stage_f32(float *restrict re, float *restrict im, const float *restrict tw_re,
                   const float *restrict tw_im, int points, int half) {
    for (int base = 0; base < points; base += 2 * half) {
        for (int k = 0; k < half; k++) {
            int top = base + k, bottom = top + half;
            float tr = re[bottom] * tw_re[k] - im[bottom] * tw_im[k];
            float ti = re[bottom] * tw_im[k] + im[bottom] * tw_re[k];
            re[bottom] = re[top] - tr;
            im[bottom] = im[top] - ti;
            re[top] += tr;
            im[top] += ti;
        }
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(4, 16, 128) {
    int points = 2 * n * bench_pick(n ? 128 / n : 0, 1, 2);
    float *re = OUT(float, points), *im = OUT(float, points), *tw_re = IN(float, n),
          *tw_im = IN(float, n);
    TIMED(fft_stage_f32(re, im, tw_re, tw_im, points, n));
}
#endif
