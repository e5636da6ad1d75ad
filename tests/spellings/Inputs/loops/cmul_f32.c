#include "bench/loops/cmul_f32.c"
#include "spelling.h"

typedef struct {
    float re, im;
} pair;

static inline pair times(pair x, pair y) {
    return (pair){x.re * y.re - x.im * y.im, x.re * y.im + x.im * y.re};
}

void first(const float *restrict a, const float *restrict b, float *restrict dst, uint32_t bins) {
    for (size_t i = 0; i < bins; i++)
        ((pair *)dst)[i] = times(((const pair *)a)[i], ((const pair *)b)[i]);
}

void second(const float *restrict a, const float *restrict b, float *restrict dst, uint32_t bins) {
    while (bins--) {
        float p = *a++, q = *a++, r = *b++, s = *b++;
        *dst++ = p * r - q * s;
        *dst++ = q * r + p * s;
    }
}

// One sign differs.
void near_miss(const float *restrict a, const float *restrict b, float *restrict dst,
               uint32_t bins) {
    while (bins--) {
        float p = *a++, q = *a++, r = *b++, s = *b++;
        *dst++ = p * r + q * s;
        *dst++ = q * r + p * s;
    }
}
