// Copies samples in reverse order.
#include <stddef.h>
#include <stdint.h>

void reverse_s16(int16_t *dst, const int16_t *src, size_t n) {
    for (size_t i = 0; i < n; i++)
        dst[i] = src[n - 1 - i];
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int16_t *src = IN(int16_t, n), *dst = OUT_OVER(int16_t, n, src);
    TIMED(reverse_s16(dst, src, n));
}
#endif
