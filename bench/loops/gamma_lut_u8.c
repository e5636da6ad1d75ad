// Maps pixels through a 256-entry table.
#include <stddef.h>
#include <stdint.h>

void gamma_lut_u8(uint8_t *restrict dst, const uint8_t *restrict src, const uint8_t *restrict table,
                  size_t n) {
    for (size_t i = 0; i < n; i++)
        dst[i] = table[src[i]];
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 320) {
    uint8_t *src = IN(uint8_t, n), *table = IN(uint8_t, 256), *dst = OUT(uint8_t, n);
    TIMED(gamma_lut_u8(dst, src, table, n));
}
#endif
