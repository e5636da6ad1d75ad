#include "bench/loops/axpy_f32.c"
#include "spelling.h"

void first(int n, float alpha, const float *restrict x, float *restrict y) {
    while (n-- > 0)
        *y++ += *x++ * alpha;
}

void second(int n, float alpha, const float *restrict x, float *restrict y) {
    for (int i = n - 1; i >= 0; i--)
        y[i] = alpha * x[i] + y[i];
}

// Each round reads the round before's result.
void near_miss(int n, float alpha, const float *restrict x, float *restrict y) {
    for (int i = 1; i < n; i++)
        y[i] = y[i - 1] + alpha * x[i];
}
