// Joins two channels into stereo frames.
#include <stddef.h>
#include <stdint.h>

void interleave_s16(const int16_t *left, const int16_t *right, int16_t *restrict frames,
                    int count) {
    for (int i = 0; i < count; i++) {
        *frames++ = left[i];
        *frames++ = right[i];
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int16_t *left = IN(int16_t, n), *right = IN(int16_t, n), *frames = OUT(int16_t, 2 * n);
    TIMED(interleave_s16(left, right, frames, n));
}
#endif
