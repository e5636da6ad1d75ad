#include "bench/loops/fir_q15.c"
#include "spelling.h"

static inline int32_t dot(const int16_t *p, const int16_t *q, int n) {
    int32_t sum = 0;
    while (n-- > 0)
        sum += *p++ * *q++;
    return sum;
}

void first(const int16_t *history, const int16_t *coeffs, int16_t *restrict out, int taps,
           int block) {
    while (block-- > 0) {
        int32_t v = (dot(history++, coeffs, taps) + 0x4000) >> 15;
        *out++ = MIN(MAX(v, -32768), 32767);
    }
}

void second(const int16_t *history, const int16_t *coeffs, int16_t *restrict out, int taps,
            int block) {
    for (int i = 0; i < block; i++) {
        int32_t acc = 0;
        for (int k = taps - 1; k >= 0; k--)
            acc += history[i + k] * coeffs[k];
        acc = (acc + 16384) >> 15;
        out[i] = acc < -32768 ? -32768 : acc > 32767 ? 32767 : acc;
    }
}

// The rounding adds a quarter, and the clamp is one short.
void near_miss(const int16_t *history, const int16_t *coeffs, int16_t *restrict out, int taps,
               int block) {
    for (int i = 0; i < block; i++) {
        int32_t v = (dot(history + i, coeffs, taps) + 0x2000) >> 15;
        out[i] = MIN(MAX(v, -32768), 32766);
    }
}
