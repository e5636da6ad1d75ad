// 3x3 binomial blur of the inside of a grey image.
#include <stdint.h>

void blur3x3_u8(const uint8_t *restrict src, uint8_t *restrict dst, int width, int height) {
    for (int y = 1; y < height - 1; y++) {
        const uint8_t *above = src + (y - 1) * width, *row = above + width, *below = row + width;
        for (int x = 1; x < width - 1; x++) {
            int sum = above[x - 1] + 2 * above[x] + above[x + 1] + 2 * row[x - 1] + 4 * row[x] +
                      2 * row[x + 1] + below[x - 1] + 2 * below[x] + below[x + 1];
            dst[y * width + x] = (uint8_t)((sum + 8) >> 4);
        }
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 160) {
    int height = bench_pick(8, 2, 5);
    uint8_t *src = IN(uint8_t, n * height), *dst = OUT(uint8_t, n * height);
    TIMED(blur3x3_u8(src, dst, n, height));
}
#endif
