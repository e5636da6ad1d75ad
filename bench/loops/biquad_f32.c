// Transposed direct form II biquad: a true recurrence.
#include <stdint.h>

typedef struct {
    float b0, b1, b2, a1, a2;
    float z1, z2;
} biquad;

void biquad_f32(biquad *f, const float *in, float *out, uint32_t count) {
    const float b0 = f->b0, b1 = f->b1, b2 = f->b2, a1 = f->a1, a2 = f->a2;
    float z1 = f->z1, z2 = f->z2;

    while (count--) {
        float x = *in++;
        float y = b0 * x + z1;
        z1 = b1 * x - a1 * y + z2;
        z2 = b2 * x - a2 * y;
        *out++ = y;
    }
    f->z1 = z1;
    f->z2 = z2;
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    biquad f = {0.0976f, 0.1953f, 0.0976f, -0.9428f, 0.3333f, 0.25f, -0.125f};
    float *in = IN(float, n), *out = OUT_OVER(float, n, in);
    TIMED(biquad_f32(&f, in, out, n));
    RESULT(f.z1);
    RESULT(f.z2);
}
#endif
