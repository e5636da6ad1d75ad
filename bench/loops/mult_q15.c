// Elementwise Q15 product, as used to apply a window.
#include <stdint.h>

#define CLAMP(x, lo, hi) ((x) < (lo) ? (lo) : (x) > (hi) ? (hi) : (x))

void mult_q15(const int16_t *restrict a, const int16_t *restrict b, int16_t *restrict dst, int n) {
    for (int i = 0; i < n; i++) {
        int32_t product = (a[i] * b[i]) >> 15;
        dst[i] = (int16_t)CLAMP(product, -32768, 32767);
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int16_t *a = IN(int16_t, n), *b = IN(int16_t, n), *dst = OUT(int16_t, n);
    TIMED(mult_q15(a, b, dst, n));
}
#endif
