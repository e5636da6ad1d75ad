#include "bench/loops/q7_to_q15.c"
#include "spelling.h"

void first(const int8_t *src, int16_t *dst, unsigned count) {
    for (size_t i = 0; i < count; i++)
        dst[i] = (int16_t)((uint8_t)src[i] << 8);
}

void second(const int8_t *src, int16_t *dst, unsigned count) {
    for (; count >= 2; count -= 2) {
        *dst++ = *src++ * 256;
        *dst++ = *src++ * 256;
    }
    if (count)
        *dst = *src * 256;
}

// The product wraps for the lowest value.
void near_miss(const int8_t *src, int16_t *dst, unsigned count) {
    while (count--)
        *dst++ = (int16_t)(*src++ * 257);
}
