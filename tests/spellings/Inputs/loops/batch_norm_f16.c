#include "bench/loops/batch_norm_f16.c"
#include "spelling.h"

static inline _Float16 affine(_Float16 x, _Float16 m, _Float16 c) {
    return x * m + c;
}

void first(_Float16 *restrict out, const _Float16 *restrict in, const _Float16 *restrict scale,
           const _Float16 *restrict bias, size_t channels) {
    for (; channels; channels--)
        *out++ = affine(*in++, *scale++, *bias++);
}

void second(_Float16 *restrict out, const _Float16 *restrict in, const _Float16 *restrict scale,
            const _Float16 *restrict bias, size_t channels) {
    for (size_t c = channels; c-- > 0;)
        out[c] = bias[c] + scale[c] * in[c];
}

// The arithmetic is in single precision, where it does not overflow.
void near_miss(_Float16 *restrict out, const _Float16 *restrict in, const _Float16 *restrict scale,
               const _Float16 *restrict bias, size_t channels) {
    for (size_t c = 0; c < channels; c++)
        out[c] = ((float)in[c] * 1e6f * scale[c]) * 1e-6f + bias[c];
}
