// Adds a signed offset to pixels, in place.
#include <stddef.h>
#include <stdint.h>

void brightness_u8(uint8_t *pixels, size_t count, int delta) {
    for (size_t i = 0; i < count; i++) {
        int v = pixels[i] + delta;
        if (v & ~255)
            v = v < 0 ? 0 : 255;
        pixels[i] = (uint8_t)v;
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    uint8_t *pixels = OUT(uint8_t, n);
    int delta = bench_pick(40, -300, 300);
    TIMED(brightness_u8(pixels, n, delta));
}
#endif
