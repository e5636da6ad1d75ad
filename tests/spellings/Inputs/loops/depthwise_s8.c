#include "bench/loops/depthwise_s8.c"
#include "spelling.h"

static inline int8_t rescale(int32_t acc, int32_t scale) {
    int32_t v = (int64_t)acc * scale >> 32;
    return v > 127 ? 127 : v < -128 ? -128 : v;
}

#define TAP(row, kx, k) (row[(kx)*channels + c] * kernel[(k)*channels + c])

void first(const int8_t *restrict in, const int8_t *restrict kernel, const int32_t *restrict bias,
           const int32_t *restrict scale, int8_t *restrict out, int out_width, int channels) {
    int stride = (out_width + 2) * channels;
    for (int x = 0; x < out_width; x++, in += channels) {
        const int8_t *r0 = in, *r1 = r0 + stride, *r2 = r1 + stride;
        for (int c = 0; c < channels; c++) {
            int32_t acc = TAP(r0, 0, 0) + TAP(r0, 1, 1) + TAP(r0, 2, 2) + TAP(r1, 0, 3) +
                          TAP(r1, 1, 4) + TAP(r1, 2, 5) + TAP(r2, 0, 6) + TAP(r2, 1, 7) +
                          TAP(r2, 2, 8);
            *out++ = rescale(acc + bias[c], scale[c]);
        }
    }
}

void second(const int8_t *restrict in, const int8_t *restrict kernel, const int32_t *restrict bias,
            const int32_t *restrict scale, int8_t *restrict out, int out_width, int channels) {
    for (int x = 0; x < out_width; x++)
        for (int c = 0; c < channels; c++) {
            const int8_t *k = kernel + c;
            int32_t acc = bias[c];
            for (unsigned row = 0; row < 3; row++) {
                const int8_t *p = in + (row * (out_width + 2) + x) * channels + c;
                for (unsigned left = 3; left; left--, p += channels, k += channels)
                    acc += *p * *k;
            }
            int32_t v = ((int64_t)scale[c] * acc) >> 32;
            out[x * channels + c] = MIN(MAX(v, -128), 127);
        }
}

// The sum wraps at 16 bits.
void near_miss(const int8_t *restrict in, const int8_t *restrict kernel,
               const int32_t *restrict bias, const int32_t *restrict scale, int8_t *restrict out,
               int out_width, int channels) {
    for (int x = 0; x < out_width; x++)
        for (int c = 0; c < channels; c++) {
            int16_t acc = bias[c];
            for (int ky = 0; ky < 3; ky++)
                for (int kx = 0; kx < 3; kx++)
                    acc += TAP(in, ky * (out_width + 2) + x + kx, ky * 3 + kx);
            out[x * channels + c] = rescale(acc, scale[c]);
        }
}
