// Luma of packed 24-bit pixels.
#include <stddef.h>
#include <stdint.h>

void rgb888_to_grey(const uint8_t *restrict rgb, uint8_t *restrict grey, size_t pixels) {
    for (size_t i = 0; i < pixels; i++, rgb += 3)
        grey[i] = (uint8_t)((77 * rgb[0] + 150 * rgb[1] + 29 * rgb[2] + 128) >> 8);
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 320) {
    uint8_t *rgb = IN(uint8_t, 3 * n), *grey = OUT(uint8_t, n);
    TIMED(rgb888_to_grey(rgb, grey, n));
}
#endif
