// Blends a row of RGB565 pixels into the frame buffer with a constant opacity.
#include <stdint.h>

void blend_rgb565(uint16_t *restrict screen, const uint16_t *restrict layer, uint8_t opacity,
                  int width) {
    const unsigned keep = 256 - opacity;

    for (int x = 0; x < width; x++) {
        uint16_t fg = layer[x], bg = screen[x];
        unsigned r = ((fg >> 11) * opacity + (bg >> 11) * keep) >> 8;
        unsigned g = (((fg >> 5) & 0x3F) * opacity + ((bg >> 5) & 0x3F) * keep) >> 8;
        unsigned b = ((fg & 0x1F) * opacity + (bg & 0x1F) * keep) >> 8;
        screen[x] = (uint16_t)(r << 11 | g << 5 | b);
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 320) {
    uint16_t *screen = OUT(uint16_t, n), *layer = IN(uint16_t, n);
    uint8_t opacity = bench_pick(96, 0, 255);
    TIMED(blend_rgb565(screen, layer, opacity, n));
}
#endif
