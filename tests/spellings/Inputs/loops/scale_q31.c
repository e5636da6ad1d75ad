#include "bench/loops/scale_q31.c"
#include "spelling.h"

static inline int32_t multiply(int32_t x, int32_t y) {
    if (x == INT32_MIN && y == INT32_MIN)
        return INT32_MAX;
    return ((int64_t)x * y + (1LL << 30)) >> 31;
}

void first(int32_t *restrict dst, const int32_t *restrict src, int32_t gain, size_t len) {
    while (len--) {
        int64_t p = ((int64_t)gain * *src++ + 0x40000000) >> 31;
        *dst++ = MAX(MIN(p, INT32_MAX), INT32_MIN);
    }
}

void second(int32_t *restrict dst, const int32_t *restrict src, int32_t gain, size_t len) {
    for (unsigned i = 0; i < len; i++)
        dst[i] = multiply(src[i], gain);
}

// The square of the lowest value wraps.
void near_miss(int32_t *restrict dst, const int32_t *restrict src, int32_t gain, size_t len) {
    for (size_t i = 0; i < len; i++)
        dst[i] = (int32_t)(((int64_t)src[i] * gain + (1 << 30)) >> 31);
}
