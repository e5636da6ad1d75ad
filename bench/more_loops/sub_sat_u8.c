// Frame difference that stops at black.
#include <stddef.h>
#include <stdint.h>

void sub_sat_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, int n) {
    while (n-- > 0) {
        int d = *a++ - *b++;
        *out++ = d < 0 ? 0 : (uint8_t)d;
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    uint8_t *a = IN(uint8_t, n), *b = IN(uint8_t, n), *out = OUT_OVER(uint8_t, n, a);
    TIMED(sub_sat_u8(a, b, out, n));
}
#endif
