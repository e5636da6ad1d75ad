// Halves an image in both directions, one output row at a time.
#include <stddef.h>
#include <stdint.h>

void avgpool_u8(const uint8_t *restrict top, const uint8_t *restrict bottom, uint8_t *restrict out,
                int width) {
    for (int x = 0; x < width; x++)
        out[x] =
            (uint8_t)((top[2 * x] + top[2 * x + 1] + bottom[2 * x] + bottom[2 * x + 1] + 2) / 4);
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    uint8_t *top = IN(uint8_t, 2 * n), *bottom = IN(uint8_t, 2 * n), *out = OUT(uint8_t, n);
    TIMED(avgpool_u8(top, bottom, out, n));
}
#endif
