// Odd polynomial approximating the sine on [-1, 1].
#include <stdint.h>

void sine_poly_f32(const float *angle, float *result, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        float x = angle[i], x2 = x * x;
        result[i] = x * (1.0f + x2 * (-1.0f / 6 + x2 * (1.0f / 120 + x2 * (-1.0f / 5040))));
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    float *angle = IN(float, n), *result = OUT_OVER(float, n, angle);
    TIMED(sine_poly_f32(angle, result, n));
}
#endif
