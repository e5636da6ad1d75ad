// One output row of 2x2 max pooling; channels are innermost in memory.
#include <stdint.h>

#define MAX(a, b) ((a) > (b) ? (a) : (b))

void maxpool_s8(const int8_t *top, const int8_t *bottom, int8_t *out, int out_width, int channels) {
    for (int x = 0; x < out_width; x++) {
        for (int c = 0; c < channels; c++) {
            int8_t upper = MAX(top[c], top[channels + c]);
            int8_t lower = MAX(bottom[c], bottom[channels + c]);
            *out++ = MAX(upper, lower);
        }
        top += 2 * channels;
        bottom += 2 * channels;
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 40, 64) {
    int width = bench_pick(6, 0, 3);
    int8_t *top = IN(int8_t, 2 * width * n), *bottom = IN(int8_t, 2 * width * n);
    int8_t *out = OUT_OVER(int8_t, width * n, top);
    TIMED(maxpool_s8(top, bottom, out, width, n));
}
#endif
