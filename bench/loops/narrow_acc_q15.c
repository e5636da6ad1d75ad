// Narrows 32-bit accumulators to Q15 with rounding and saturation.
#include <stddef.h>
#include <stdint.h>

#define GUARD_BITS 8

void narrow_acc_q15(int16_t *out, const int32_t *acc, size_t n) {
    for (size_t i = 0; i < n; i++) {
        int32_t v = (acc[i] + (1 << (GUARD_BITS - 1))) >> GUARD_BITS;
        if (v > 32767)
            v = 32767;
        if (v < -32768)
            v = -32768;
        out[i] = (int16_t)v;
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int32_t limit = bench_pick(9000000, 1, INT32_MAX - 128);
    int32_t *acc = IN_RANGE(int32_t, n, -limit, limit);
    int16_t *out = OUT(int16_t, n);
    TIMED(narrow_acc_q15(out, acc, n));
}
#endif
