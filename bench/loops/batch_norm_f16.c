// Per-channel scale and bias in half precision.
#include <stddef.h>

void batch_norm_f16(_Float16 *restrict out, const _Float16 *restrict in,
                    const _Float16 *restrict scale, const _Float16 *restrict bias,
                    size_t channels) {
    for (size_t c = 0; c < channels; c++)
        out[c] = in[c] * scale[c] + bias[c];
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    _Float16 *in = IN(_Float16, n), *scale = IN(_Float16, n), *bias = IN(_Float16, n),
             *out = OUT(_Float16, n);
    TIMED(batch_norm_f16(out, in, scale, bias, n));
}
#endif
