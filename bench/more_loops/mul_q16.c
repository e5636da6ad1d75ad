// Elementwise product in 16.16 fixed point.
#include <stddef.h>
#include <stdint.h>

void mul_q16(int32_t *out, const int32_t *a, const int32_t *b, int n) {
    for (int i = n - 1; i >= 0; i--)
        out[i] = (int32_t)(((int64_t)a[i] * b[i]) >> 16);
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int32_t *a = IN(int32_t, n), *b = IN(int32_t, n), *out = OUT_OVER(int32_t, n, a);
    TIMED(mul_q16(out, a, b, n));
}
#endif
