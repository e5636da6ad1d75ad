// Autocorrelation for linear prediction.
#include <stdint.h>

void autocorr_s16(const int16_t *x, int len, int64_t *r, int order) {
    for (int lag = 0; lag <= order; lag++) {
        int64_t sum = 0;
        for (int i = lag; i < len; i++)
            sum += (int64_t)x[i] * x[i - lag];
        r[lag] = sum;
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 240) {
    int order = bench_pick(10, 0, 12);
    int16_t *x = IN(int16_t, n);
    int64_t *r = OUT(int64_t, order + 1);
    TIMED(autocorr_s16(x, n, r, order));
}
#endif
