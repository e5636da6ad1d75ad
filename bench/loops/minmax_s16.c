// Smallest and largest sample of a block.
#include <stdint.h>

void minmax_s16(const int16_t *x, int n, int16_t *min_out, int16_t *max_out) {
    int16_t lo = INT16_MAX, hi = INT16_MIN;

    for (int i = 0; i < n; i++) {
        if (x[i] < lo)
            lo = x[i];
        if (x[i] > hi)
            hi = x[i];
    }
    *min_out = lo;
    *max_out = hi;
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int16_t *x = IN(int16_t, n), *lo = OUT(int16_t, 1), *hi = OUT(int16_t, 1);
    TIMED(minmax_s16(x, n, lo, hi));
}
#endif
