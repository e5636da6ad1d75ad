#include "bench/loops/blur3x3_u8.c"
#include "spelling.h"

#define AT(x, y) src[(y)*width + (x)]

static inline unsigned across(const uint8_t *p) {
    return p[-1] + (p[0] << 1) + p[1];
}

void first(const uint8_t *restrict src, uint8_t *restrict dst, int width, int height) {
    static const uint8_t weights[3][3] = {{1, 2, 1}, {2, 4, 2}, {1, 2, 1}};
    for (int y = 1; y + 1 < height; y++)
        for (int x = 1; x + 1 < width; x++) {
            int sum = 8;
            for (int j = -1; j <= 1; j++)
                for (int i = -1; i <= 1; i++)
                    sum += weights[j + 1][i + 1] * AT(x + i, y + j);
            dst[y * width + x] = sum / 16;
        }
}

void second(const uint8_t *restrict src, uint8_t *restrict dst, int width, int height) {
    for (int y = 1; y < height - 1; y++) {
        const uint8_t *p = src + y * width + 1;
        uint8_t *q = dst + y * width + 1;
        for (int n = width - 2; n > 0; n--, p++)
            *q++ = (across(p - width) + 2 * across(p) + across(p + width) + 8) >> 4;
    }
}

// The middle row's sum wraps at 8 bits.
void near_miss(const uint8_t *restrict src, uint8_t *restrict dst, int width, int height) {
    for (int y = 1; y < height - 1; y++)
        for (int x = 1; x < width - 1; x++)
            dst[y * width + x] = (across(&AT(x, y - 1)) + 2 * (uint8_t)across(&AT(x, y)) +
                                  across(&AT(x, y + 1)) + 8) >>
                                 4;
}
