// Sum of squared differences, unrolled by hand.
#include <stddef.h>
#include <stdint.h>

uint32_t ssd_u8(const uint8_t *a, const uint8_t *b, unsigned n) {
    uint32_t total = 0;
    for (unsigned blocks = n >> 2; blocks > 0; blocks--, a += 4, b += 4) {
        int d0 = a[0] - b[0], d1 = a[1] - b[1], d2 = a[2] - b[2], d3 = a[3] - b[3];
        total += d0 * d0 + d1 * d1 + d2 * d2 + d3 * d3;
    }
    for (unsigned rest = n & 3; rest > 0; rest--) {
        int d = *a++ - *b++;
        total += d * d;
    }
    return total;
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    uint8_t *a = IN(uint8_t, n), *b = IN(uint8_t, n);
    uint32_t total;
    TIMED(total = ssd_u8(a, b, n));
    RESULT(total);
}
#endif
