#include "bench/loops/matvec_q15.c"
#include "spelling.h"

static inline int64_t dot(const int16_t *p, const int16_t *q, size_t n) {
    int64_t sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += (int32_t)p[i] * q[i];
    return sum;
}

void first(const matrix_q15 *m, const int16_t *vec, int32_t *out) {
    for (int r = 0; r < m->rows; r++) {
        int64_t acc = 0;
        for (int c = 0; c < m->cols; c++)
            acc += (int64_t)m->data[r * m->cols + c] * vec[c];
        out[r] = acc >> 15;
    }
}

void second(const matrix_q15 *m, const int16_t *vec, int32_t *out) {
    const int16_t *row = m->data;
    for (size_t left = m->rows; left; left--, row += m->cols)
        *out++ = dot(row, vec, m->cols) >> 15;
}

// Each product is shifted, not the sum.
void near_miss(const matrix_q15 *m, const int16_t *vec, int32_t *out) {
    for (int r = 0; r < m->rows; r++) {
        int64_t acc = 0;
        for (int c = 0; c < m->cols; c++)
            acc += m->data[r * m->cols + c] * vec[c] >> 15;
        out[r] = acc;
    }
}
