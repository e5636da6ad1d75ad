#include "bench/loops/reverse_s16.c"
#include "spelling.h"

void first(int16_t *dst, const int16_t *src, size_t n) {
    for (const int16_t *p = src + n; p != src;)
        *dst++ = *--p;
}

void second(int16_t *dst, const int16_t *src, size_t n) {
    for (size_t from = n, to = 0; from > 0; from--, to++)
        dst[to] = src[from - 1];
}

// The stores count down, which shows when they overlap the loads.
void near_miss(int16_t *dst, const int16_t *src, size_t n) {
    for (size_t i = 0; i < n; i++)
        dst[n - 1 - i] = src[i];
}
