#include "bench/loops/biquad_f32.c"
#include "spelling.h"

void first(biquad *f, const float *in, float *out, uint32_t count) {
    biquad s = *f;
    for (uint32_t i = 0; i < count; i++) {
        float x = in[i], y = s.b0 * x + s.z1;
        s.z1 = s.b1 * x - s.a1 * y + s.z2;
        s.z2 = s.b2 * x - s.a2 * y;
        out[i] = y;
    }
    f->z1 = s.z1;
    f->z2 = s.z2;
}

void second(biquad *f, const float *in, float *out, uint32_t count) {
    const float b[3] = {f->b0, f->b1, f->b2}, a[2] = {f->a1, f->a2};
    float z[2] = {f->z1, f->z2};
    for (const float *end = in + count; in != end; in++, out++) {
        float x = *in, y = z[0] + b[0] * x;
        z[0] = b[1] * x - a[0] * y + z[1];
        z[1] = b[2] * x - a[1] * y;
        *out = y;
    }
    f->z1 = z[0];
    f->z2 = z[1];
}

// There is no feedback, so only inputs are carried.
void near_miss(biquad *f, const float *in, float *out, uint32_t count) {
    float z1 = f->z1, z2 = f->z2, b0 = f->b0, b1 = f->b1, b2 = f->b2;
    while (count--) {
        float x = *in++;
        *out++ = b0 * x + z1;
        z1 = b1 * x + z2;
        z2 = b2 * x;
    }
    f->z1 = z1;
    f->z2 = z2;
}
