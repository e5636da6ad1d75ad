// Saturating sum of two Q15 blocks.
#include <stdint.h>

static inline int16_t sat16(int32_t x) {
    if (x > INT16_MAX)
        return INT16_MAX;
    if (x < INT16_MIN)
        return INT16_MIN;
    return (int16_t)x;
}

void add_q15(const int16_t *a, const int16_t *b, int16_t *dst, uint32_t count) {
    while (count--)
        *dst++ = sat16((int32_t)*a++ + *b++);
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int16_t *a = IN(int16_t, n), *b = IN(int16_t, n), *dst = OUT_OVER(int16_t, n, a);
    TIMED(add_q15(a, b, dst, n));
}
#endif
