#include "bench/loops/rgb888_to_grey.c"
#include "spelling.h"

typedef struct {
    uint8_t r, g, b;
} pixel;

static inline uint8_t luma(unsigned r, unsigned g, unsigned b) {
    return (r * 77 + g * 150 + b * 29 + 128) / 256;
}

void first(const uint8_t *restrict rgb, uint8_t *restrict grey, size_t pixels) {
    const pixel *p = (const pixel *)rgb;
    for (unsigned i = 0; i < pixels; i++)
        grey[i] = luma(p[i].r, p[i].g, p[i].b);
}

void second(const uint8_t *restrict rgb, uint8_t *restrict grey, size_t pixels) {
    while (pixels--) {
        uint16_t y = 128;
        y += 77 * *rgb++;
        y += 150 * *rgb++;
        y += 29 * *rgb++;
        *grey++ = y >> 8;
    }
}

// The weights pass 256, so the sum needs 17 bits.
void near_miss(const uint8_t *restrict rgb, uint8_t *restrict grey, size_t pixels) {
    for (size_t i = 0; i < pixels; i++, rgb += 3) {
        int y = (78 * rgb[0] + 151 * rgb[1] + 30 * rgb[2] + 128) >> 8;
        grey[i] = y > 255 ? 255 : y;
    }
}
