// Draws RGBA pixels over an opaque background using their own alpha.
#include <stdint.h>

static inline uint8_t mix(uint8_t fg, uint8_t bg, uint8_t alpha) {
    return (uint8_t)((fg * alpha + bg * (255 - alpha) + 127) / 255);
}

void blend_rgba(uint8_t *dst, const uint8_t *src, uint32_t pixels) {
    for (; pixels; pixels--, src += 4, dst += 4) {
        uint8_t r = mix(src[0], dst[0], src[3]);
        uint8_t g = mix(src[1], dst[1], src[3]);
        uint8_t b = mix(src[2], dst[2], src[3]);
        dst[0] = r;
        dst[1] = g;
        dst[2] = b;
        dst[3] = 255;
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    uint8_t *src = IN(uint8_t, 4 * n), *dst = OUT_OVER(uint8_t, 4 * n, src);
    TIMED(blend_rgba(dst, src, n));
}
#endif
