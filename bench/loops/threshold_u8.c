// Turns a grey image into a black and white one.
#include <stddef.h>
#include <stdint.h>

void threshold_u8(uint8_t *restrict mask, const uint8_t *restrict grey, size_t pixels,
                  uint8_t level) {
    for (size_t i = 0; i < pixels; i++)
        mask[i] = grey[i] > level ? 255 : 0;
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 320) {
    uint8_t *grey = IN(uint8_t, n), *mask = OUT(uint8_t, n), level = bench_pick(100, 0, 255);
    TIMED(threshold_u8(mask, grey, n, level));
}
#endif
