#include "bench/loops/mult_q15.c"
#include "spelling.h"

static inline int16_t multiply(int16_t x, int16_t y) {
    int32_t p = (int32_t)x * y >> 15;
    if (p > INT16_MAX)
        p = INT16_MAX;
    return p;
}

void first(const int16_t *restrict a, const int16_t *restrict b, int16_t *restrict dst, int n) {
    while (n-- > 0)
        *dst++ = multiply(*a++, *b++);
}

void second(const int16_t *restrict a, const int16_t *restrict b, int16_t *restrict dst, int n) {
    for (int i = n; i-- > 0;) {
        int32_t p = a[i] * b[i] >> 15;
        if (p < INT16_MIN)
            dst[i] = INT16_MIN;
        else if (p > INT16_MAX)
            dst[i] = INT16_MAX;
        else
            dst[i] = p;
    }
}

// The square of the lowest value wraps.
void near_miss(const int16_t *restrict a, const int16_t *restrict b, int16_t *restrict dst, int n) {
    for (int i = 0; i < n; i++)
        dst[i] = (int16_t)(a[i] * b[i] >> 15);
}
