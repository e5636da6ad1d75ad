// Q15 matrix times vector, with the matrix described by a structure.
#include <stdint.h>

typedef struct {
    uint16_t rows, cols;
    const int16_t *data;
} matrix_q15;

void matvec_q15(const matrix_q15 *m, const int16_t *vec, int32_t *out) {
    const int16_t *weight = m->data;

    for (uint16_t r = 0; r < m->rows; r++) {
        const int16_t *v = vec;
        int64_t acc = 0;
        for (uint16_t c = m->cols; c > 0; c--)
            acc += *weight++ * *v++;
        out[r] = (int32_t)(acc >> 15);
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 45, 128) {
    int rows = bench_pick(12, 0, 9);
    matrix_q15 m = {rows, n, IN(int16_t, rows * n)};
    int16_t *vec = IN(int16_t, n);
    int32_t *out = OUT(int32_t, rows);
    TIMED(matvec_q15(&m, vec, out));
}
#endif
