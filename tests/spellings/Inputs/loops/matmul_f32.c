#include "bench/loops/matmul_f32.c"
#include "spelling.h"

#define AT(m, width, i, j) m[(i) * (width) + (j)]

void first(const float *restrict a, const float *restrict b, float *restrict c, int rows, int inner,
           int cols) {
    for (int i = rows; i > 0; i--, a += inner)
        for (int j = 0; j < cols; j++) {
            const float *p = a, *q = b + j;
            float sum = 0;
            for (int k = inner; k > 0; k--, q += cols)
                sum += *p++ * *q;
            *c++ = sum;
        }
}

void second(const float *restrict a, const float *restrict b, float *restrict c, int rows,
            int inner, int cols) {
    for (int i = 0; i < rows; ++i)
        for (int j = 0; j < cols; ++j) {
            AT(c, cols, i, j) = 0;
            for (int k = 0; k < inner; ++k)
                AT(c, cols, i, j) += AT(a, inner, i, k) * AT(b, cols, k, j);
        }
}

// The sum is not cleared between columns.
void near_miss(const float *restrict a, const float *restrict b, float *restrict c, int rows,
               int inner, int cols) {
    for (int i = 0; i < rows; i++) {
        float sum = 0;
        for (int j = 0; j < cols; j++) {
            for (int k = 0; k < inner; k++)
                sum += AT(a, inner, i, k) * AT(b, cols, k, j);
            AT(c, cols, i, j) = sum;
        }
    }
}
