// Q31 gain with rounding and saturation.
#include <stddef.h>
#include <stdint.h>

void scale_q31(int32_t *restrict dst, const int32_t *restrict src, int32_t gain, size_t len) {
    for (size_t i = 0; i < len; i++) {
        int64_t product = ((int64_t)src[i] * gain + (1 << 30)) >> 31;
        if (product > INT32_MAX)
            product = INT32_MAX;
        else if (product < INT32_MIN)
            product = INT32_MIN;
        dst[i] = (int32_t)product;
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int32_t *src = IN(int32_t, n), *dst = OUT(int32_t, n);
    int32_t gain = bench_pick(1518500250, INT32_MIN, INT32_MAX);
    TIMED(scale_q31(dst, src, gain, n));
}
#endif
