// Widening conversion. The bytes may alias the halfwords.
#include <stdint.h>

void q7_to_q15(const int8_t *src, int16_t *dst, unsigned count) {
    const int8_t *end = src + count;

    while (src != end)
        *dst++ = (int16_t)(*src++ * 256);
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int16_t *dst = OUT(int16_t, n);
    int8_t *src = OUT_OVER(int8_t, n, dst);
    TIMED(q7_to_q15(src, dst, n));
}
#endif
