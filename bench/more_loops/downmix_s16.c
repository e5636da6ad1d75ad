// Stereo to mono.
#include <stddef.h>
#include <stdint.h>

void downmix_s16(int16_t *restrict mono, const int16_t *restrict stereo, unsigned frames) {
    for (unsigned i = 0; i < frames; i++)
        mono[i] = (int16_t)((stereo[2 * i] + stereo[2 * i + 1]) / 2);
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int16_t *stereo = IN(int16_t, 2 * n), *mono = OUT(int16_t, n);
    TIMED(downmix_s16(mono, stereo, n));
}
#endif
