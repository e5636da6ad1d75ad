// Copies one column out of a row-major matrix, scaling it.

void column_f32(const float *matrix, int rows, int cols, int column, float gain,
                float *restrict out) {
    for (int r = 0; r < rows; r++)
        out[r] = gain * matrix[r * cols + column];
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int cols = bench_pick(6, 1, 7), column = bench_pick(2, 0, cols - 1);
    float *matrix = IN(float, n *cols), *out = OUT(float, n);
    TIMED(column_f32(matrix, n, cols, column, 1.5f, out));
}
#endif
