#include "bench/loops/gamma_lut_u8.c"
#include "spelling.h"

void first(uint8_t *restrict dst, const uint8_t *restrict src, const uint8_t *restrict table,
           size_t n) {
    while (n--)
        *dst++ = *(table + *src++);
}

void second(uint8_t *restrict dst, const uint8_t *restrict src, const uint8_t *restrict table,
            size_t n) {
    for (; n >= 4; n -= 4, src += 4, dst += 4) {
        dst[0] = table[src[0]];
        dst[1] = table[src[1]];
        dst[2] = table[src[2]];
        dst[3] = table[src[3]];
    }
    while (n--)
        *dst++ = table[*src++];
}

// The index is signed.
void near_miss(uint8_t *restrict dst, const uint8_t *restrict src, const uint8_t *restrict table,
               size_t n) {
    for (size_t i = 0; i < n; i++)
        dst[i] = (table + 128)[(int8_t)src[i]];
}
