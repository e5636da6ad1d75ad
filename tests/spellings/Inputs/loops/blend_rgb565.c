#include "bench/loops/blend_rgb565.c"
#include "spelling.h"

#define RED(p) (((p)&0xF800) >> 11)
#define GREEN(p) (((p)&0x07E0) >> 5)
#define BLUE(p) ((p)&0x001F)

static inline unsigned mix(unsigned fg, unsigned bg, unsigned alpha) {
    return (fg * alpha + bg * (256 - alpha)) / 256;
}

void first(uint16_t *restrict screen, const uint16_t *restrict layer, uint8_t opacity, int width) {
    for (; width > 0; width--, screen++, layer++)
        *screen = mix(RED(*layer), RED(*screen), opacity) << 11 |
                  mix(GREEN(*layer), GREEN(*screen), opacity) << 5 |
                  mix(BLUE(*layer), BLUE(*screen), opacity);
}

void second(uint16_t *restrict screen, const uint16_t *restrict layer, uint8_t opacity, int width) {
    for (int x = width - 1; x >= 0; x--) {
        int f = layer[x], s = screen[x];
        int r = RED(s) + ((RED(f) - RED(s)) * opacity >> 8);
        int g = GREEN(s) + ((GREEN(f) - GREEN(s)) * opacity >> 8);
        int b = BLUE(s) + ((BLUE(f) - BLUE(s)) * opacity >> 8);
        screen[x] = (r << 11) + (g << 5) + b;
    }
}

// Green is left in place, so its product needs more than 16 bits.
void near_miss(uint16_t *restrict screen, const uint16_t *restrict layer, uint8_t opacity,
               int width) {
    for (int x = 0; x < width; x++)
        screen[x] = mix(layer[x] & 0x7E0, screen[x] & 0x7E0, opacity) |
                    mix(BLUE(layer[x]), BLUE(screen[x]), opacity);
}
