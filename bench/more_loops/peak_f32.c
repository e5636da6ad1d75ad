// Peak level of a block.
#include <math.h>
#include <stddef.h>
#include <stdint.h>

float peak_f32(const float *x, int n) {
    float peak = 0.0f;
    for (int i = 0; i < n; i++) {
        float level = fabsf(x[i]);
        if (level > peak)
            peak = level;
    }
    return peak;
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    float *x = IN(float, n), peak;
    TIMED(peak = peak_f32(x, n));
    RESULT(peak);
}
#endif
