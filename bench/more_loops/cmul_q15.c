// Elementwise product of complex Q15 vectors.
#include <stddef.h>
#include <stdint.h>

void cmul_q15(const int16_t *restrict a, const int16_t *restrict b, int16_t *restrict out,
              int bins) {
    for (int i = 0; i < 2 * bins; i += 2) {
        out[i] = (int16_t)(((a[i] * b[i]) >> 17) - ((a[i + 1] * b[i + 1]) >> 17));
        out[i + 1] = (int16_t)(((a[i] * b[i + 1]) >> 17) + ((a[i + 1] * b[i]) >> 17));
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int16_t *a = IN(int16_t, 2 * n), *b = IN(int16_t, 2 * n), *out = OUT(int16_t, 2 * n);
    TIMED(cmul_q15(a, b, out, n));
}
#endif
