// Float dot product.
// flags: -ffast-math
#include <stddef.h>

float dot_f32(const float *x, const float *y, size_t n) {
    float sum = 0.0f;

    for (size_t i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    float *x = IN(float, n), *y = IN(float, n), sum;
    TIMED(sum = dot_f32(x, y, n));
    RESULT(sum);
}
#endif
