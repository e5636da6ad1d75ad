// Dot product of bytes with a 32-bit accumulator.
#include <stdint.h>

int32_t dot_q7(const int8_t *a, const int8_t *b, int len) {
    int32_t sum = 0;

    for (int i = 0; i < len; i++)
        sum += a[i] * b[i];
    return sum;
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int8_t *a = IN(int8_t, n), *b = IN(int8_t, n);
    int32_t sum;
    TIMED(sum = dot_q7(a, b, n));
    RESULT(sum);
}
#endif
