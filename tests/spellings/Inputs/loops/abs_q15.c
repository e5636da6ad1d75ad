#include "bench/loops/abs_q15.c"
#include "spelling.h"

#include <stdlib.h>

void first(const int16_t *src, int16_t *dst, uint32_t remaining) {
    for (uint32_t i = 0; i < remaining; i++) {
        int v = abs(src[i]);
        dst[i] = v > 32767 ? 32767 : v;
    }
}

void second(const int16_t *src, int16_t *dst, uint32_t remaining) {
    for (const int16_t *end = src + remaining; src < end; src++, dst++) {
        int16_t x = *src;
        if (x == -32768)
            x = 32767;
        else if (x < 0)
            x = -x;
        *dst = x;
    }
}

// The lowest value wraps.
void near_miss(const int16_t *src, int16_t *dst, uint32_t remaining) {
    for (uint32_t i = 0; i < remaining; i++)
        dst[i] = (int16_t)(src[i] < 0 ? -src[i] : src[i]);
}
