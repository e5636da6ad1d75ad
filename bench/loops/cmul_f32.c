// Elementwise product of interleaved complex vectors.
#include <stdint.h>

void cmul_f32(const float *restrict a, const float *restrict b, float *restrict dst,
              uint32_t bins) {
    for (uint32_t i = 0; i < bins; i++) {
        float ar = a[2 * i], ai = a[2 * i + 1];
        float br = b[2 * i], bi = b[2 * i + 1];
        dst[2 * i] = ar * br - ai * bi;
        dst[2 * i + 1] = ar * bi + ai * br;
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    float *a = IN(float, 2 * n), *b = IN(float, 2 * n), *dst = OUT(float, 2 * n);
    TIMED(cmul_f32(a, b, dst, n));
}
#endif
