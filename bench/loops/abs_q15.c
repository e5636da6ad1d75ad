// Saturating absolute value.
#include <stdint.h>

void abs_q15(const int16_t *src, int16_t *dst, uint32_t remaining) {
    while (remaining > 0) {
        int16_t x = *src++;
        *dst++ = x >= 0 ? x : x == INT16_MIN ? INT16_MAX : -x;
        remaining--;
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int16_t *src = IN(int16_t, n), *dst = OUT_OVER(int16_t, n, src);
    TIMED(abs_q15(src, dst, n));
}
#endif
