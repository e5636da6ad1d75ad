// Packs 24-bit pixels for a display.
#include <stddef.h>
#include <stdint.h>

void rgb888_to_565(uint16_t *restrict out, const uint8_t *restrict rgb, int pixels) {
    for (int i = 0; i < pixels; i++) {
        uint8_t r = rgb[3 * i], g = rgb[3 * i + 1], b = rgb[3 * i + 2];
        out[i] = (uint16_t)(((r & 0xF8) << 8) | ((g & 0xFC) << 3) | (b >> 3));
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    uint8_t *rgb = IN(uint8_t, 3 * n);
    uint16_t *out = OUT(uint16_t, n);
    TIMED(rgb888_to_565(out, rgb, n));
}
#endif
