#include "bench/loops/blend_rgba.c"
#include "spelling.h"

typedef struct {
    uint8_t r, g, b, a;
} pixel;

#define MIX(f, b, a) (((f) * (a) + (b) * (255 - (a)) + 127) / 255)

void first(uint8_t *dst, const uint8_t *src, uint32_t pixels) {
    pixel *d = (pixel *)dst;
    const pixel *s = (const pixel *)src;
    for (uint32_t i = 0; i < pixels; i++) {
        pixel f = s[i], b = d[i];
        d[i] = (pixel){mix(f.r, b.r, f.a), mix(f.g, b.g, f.a), mix(f.b, b.b, f.a), 255};
    }
}

void second(uint8_t *dst, const uint8_t *src, uint32_t pixels) {
    for (size_t i = 0; i < pixels; i++) {
        unsigned alpha = src[4 * i + 3];
        uint8_t out[3];
        for (int c = 0; c < 3; c++)
            out[c] = MIX(src[4 * i + c], dst[4 * i + c], alpha);
        for (int c = 0; c < 3; c++)
            dst[4 * i + c] = out[c];
        dst[4 * i + 3] = 0xFF;
    }
}

// The weights add up to 256, so the sum can pass 255.
void near_miss(uint8_t *dst, const uint8_t *src, uint32_t pixels) {
    for (; pixels; pixels--, src += 4, dst += 4) {
        int a = src[3];
        for (int c = 0; c < 3; c++)
            dst[c] = (src[c] * a + dst[c] * (256 - a) + 256) / 255;
        dst[3] = 255;
    }
}
