// Adds a scaled vector to another, as in an LMS weight update.

void axpy_f32(int n, float alpha, const float *restrict x, float *restrict y) {
    for (int i = 0; i < n; ++i)
        y[i] += alpha * x[i];
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    float *x = IN(float, n), *y = OUT(float, n);
    TIMED(axpy_f32(n, 0.3f, x, y));
}
#endif
