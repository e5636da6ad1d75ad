// Hard limiter.
#include <stddef.h>

void clip_f32(const float *src, float *dst, float low, float high, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (src[i] > high)
            dst[i] = high;
        else if (src[i] < low)
            dst[i] = low;
        else
            dst[i] = src[i];
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    float *src = IN(float, n), *dst = OUT_OVER(float, n, src);
    TIMED(clip_f32(src, dst, -0.875f, 0.75f, n));
}
#endif
