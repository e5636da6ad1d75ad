// Dot product of Q15 blocks with a 64-bit accumulator.
#include <stdint.h>

void dot_q15(const int16_t *a, const int16_t *b, uint32_t count, int64_t *result) {
    int64_t acc = 0;

    while (count--)
        acc += (int32_t)*a++ * *b++;
    *result = acc;
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int16_t *a = IN(int16_t, n), *b = IN(int16_t, n);
    int64_t *result = OUT(int64_t, 1);
    TIMED(dot_q15(a, b, n, result));
}
#endif
