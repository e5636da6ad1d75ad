// Dense layer with ReLU.
// flags: -ffast-math
#include <stddef.h>
#include <stdint.h>

void matvec_f32(const float *weights, const float *bias, const float *in, float *restrict out,
                int rows, int cols) {
    for (int r = 0; r < rows; r++) {
        float acc = bias[r];
        for (int c = 0; c < cols; c++)
            acc += *weights++ * in[c];
        out[r] = acc > 0.0f ? acc : 0.0f;
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 45, 128) {
    int rows = bench_pick(12, 0, 9);
    float *weights = IN(float, rows *n), *bias = IN(float, rows), *in = IN(float, n),
          *out = OUT(float, rows);
    TIMED(matvec_f32(weights, bias, in, out, rows, n));
}
#endif
