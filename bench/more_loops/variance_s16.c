// The sum and the sum of squares of a block.
#include <stddef.h>
#include <stdint.h>

void variance_s16(const int16_t *x, uint32_t n, int32_t *sum_out, int64_t *squares_out) {
    int32_t sum = 0;
    int64_t squares = 0;
    for (uint32_t i = 0; i < n; i++) {
        sum += x[i];
        squares += x[i] * x[i];
    }
    *sum_out = sum;
    *squares_out = squares;
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int16_t *x = IN(int16_t, n);
    int32_t *sum = OUT(int32_t, 1);
    int64_t *squares = OUT(int64_t, 1);
    TIMED(variance_s16(x, n, sum, squares));
}
#endif
