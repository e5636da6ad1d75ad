// Textbook product of small row-major matrices.
// flags: -ffast-math

void matmul_f32(const float *restrict a, const float *restrict b, float *restrict c, int rows,
                int inner, int cols) {
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            float sum = 0.0f;
            for (int k = 0; k < inner; k++)
                sum += a[i * inner + k] * b[k * cols + j];
            c[i * cols + j] = sum;
        }
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(6, 13, 24) {
    int rows = bench_pick(n, 0, 5), inner = bench_pick(n, 0, 19);
    float *a = IN(float, rows *inner), *b = IN(float, inner *n), *c = OUT(float, rows *n);
    TIMED(matmul_f32(a, b, c, rows, inner, n));
}
#endif
