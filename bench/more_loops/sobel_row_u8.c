// Gradient magnitude of one row of an image.
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

void sobel_row_u8(const uint8_t *up, const uint8_t *row, const uint8_t *down, uint8_t *restrict out,
                  int width) {
    for (int x = 1; x + 1 < width; x++) {
        int gx =
            up[x + 1] + 2 * row[x + 1] + down[x + 1] - up[x - 1] - 2 * row[x - 1] - down[x - 1];
        int gy = down[x - 1] + 2 * down[x] + down[x + 1] - up[x - 1] - 2 * up[x] - up[x + 1];
        int size = abs(gx) + abs(gy);
        out[x] = size > 255 ? 255 : size;
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    uint8_t *up = IN(uint8_t, n), *row = IN(uint8_t, n), *down = IN(uint8_t, n),
            *out = OUT(uint8_t, n);
    TIMED(sobel_row_u8(up, row, down, out, n));
}
#endif
