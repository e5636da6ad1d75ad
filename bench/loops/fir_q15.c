// Q15 FIR filter with any number of taps. `history` holds block + taps - 1 samples.
#include <stdint.h>

void fir_q15(const int16_t *history, const int16_t *coeffs, int16_t *restrict out, int taps,
             int block) {
    for (int i = 0; i < block; i++) {
        int32_t acc = 1 << 14;
        for (int k = 0; k < taps; k++)
            acc += (int32_t)coeffs[k] * history[i + k];
        acc >>= 15;
        if (acc > INT16_MAX)
            acc = INT16_MAX;
        else if (acc < INT16_MIN)
            acc = INT16_MIN;
        out[i] = (int16_t)acc;
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 45, 128) {
    int taps = bench_pick(29, 1, 40), limit = 65000 / (taps + 1);
    int16_t *history = IN(int16_t, n + taps - 1), *coeffs = IN_RANGE(int16_t, taps, -limit, limit);
    int16_t *out = OUT(int16_t, n);
    TIMED(fir_q15(history, coeffs, out, taps, n));
}
#endif
