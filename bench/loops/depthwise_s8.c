// One output row of a 3x3 depthwise convolution; channels are innermost in memory.
#include <stdint.h>

void depthwise_s8(const int8_t *restrict in, const int8_t *restrict kernel,
                  const int32_t *restrict bias, const int32_t *restrict scale, int8_t *restrict out,
                  int out_width, int channels) {
    const int in_width = out_width + 2;

    for (int x = 0; x < out_width; x++) {
        for (int c = 0; c < channels; c++) {
            int32_t acc = bias[c];
            for (int ky = 0; ky < 3; ky++)
                for (int kx = 0; kx < 3; kx++)
                    acc += in[(ky * in_width + x + kx) * channels + c] *
                           kernel[(ky * 3 + kx) * channels + c];
            acc = (int32_t)(((int64_t)acc * scale[c]) >> 32);
            if (acc < -128)
                acc = -128;
            if (acc > 127)
                acc = 127;
            out[x * channels + c] = (int8_t)acc;
        }
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(8, 19, 64) {
    int width = bench_pick(6, 0, 3);
    int8_t *in = IN(int8_t, 3 * (width + 2) * n), *kernel = IN(int8_t, 9 * n),
           *out = OUT(int8_t, width * n);
    int32_t *bias = IN_RANGE(int32_t, n, -5000, 5000),
            *scale = IN_RANGE(int32_t, n, 1 << 22, 1 << 24);
    TIMED(depthwise_s8(in, kernel, bias, scale, out, width, n));
}
#endif
