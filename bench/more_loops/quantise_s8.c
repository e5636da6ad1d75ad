// Quantises floats, rounding halves away from zero.
#include <math.h>
#include <stddef.h>
#include <stdint.h>

void quantise_s8(const float *in, int8_t *out, size_t n, float scale, int32_t zero_point) {
    for (size_t i = 0; i < n; i++) {
        int32_t v = (int32_t)roundf(in[i] * scale) + zero_point;
        out[i] = (int8_t)(v < -128 ? -128 : v > 127 ? 127 : v);
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    float *in = IN(float, n);
    int8_t *out = OUT(int8_t, n);
    TIMED(quantise_s8(in, out, n, 128.0f, -3));
}
#endif
