// Splits stereo frames into two channels.
#include <stdint.h>

void deinterleave_s16(const int16_t *frames, int16_t *left, int16_t *right, unsigned count) {
    while (count--) {
        *left++ = *frames++;
        *right++ = *frames++;
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int16_t *frames = IN(int16_t, 2 * n), *left = OUT_OVER(int16_t, n, frames),
            *right = OUT(int16_t, n);
    TIMED(deinterleave_s16(frames, left, right, n));
}
#endif
