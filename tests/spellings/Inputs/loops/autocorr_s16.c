#include "bench/loops/autocorr_s16.c"
#include "spelling.h"

static inline int64_t dot(const int16_t *p, const int16_t *q, int n) {
    int64_t sum = 0;
    while (n-- > 0)
        sum += *p++ * *q++;
    return sum;
}

void first(const int16_t *x, int len, int64_t *r, int order) {
    for (int lag = 0; lag < order + 1; lag++)
        *r++ = dot(x, x + lag, len - lag);
}

void second(const int16_t *x, int len, int64_t *r, int order) {
    for (int k = order; k >= 0; k--) {
        r[k] = 0;
        for (int i = 0; i + k < len; i++)
            r[k] += x[i] * x[i + k];
    }
}

// The sum wraps at 32 bits.
void near_miss(const int16_t *x, int len, int64_t *r, int order) {
    for (int lag = 0; lag <= order; lag++) {
        uint32_t sum = 0;
        for (int i = lag; i < len; i++)
            sum += x[i] * x[i - lag];
        r[lag] = (int32_t)sum;
    }
}
