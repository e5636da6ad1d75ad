// Saturating offset of a Q7 block, with a 16-bit counter.
#include <stdint.h>

void offset_q7(const int8_t *in, int8_t offset, int8_t *out, uint16_t len) {
    for (uint16_t i = 0; i < len; i++) {
        int16_t v = in[i] + offset;
        out[i] = v > 127 ? 127 : v < -128 ? -128 : v;
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int8_t *in = IN(int8_t, n), *out = OUT_OVER(int8_t, n, in);
    int8_t offset = bench_pick(17, -128, 127);
    TIMED(offset_q7(in, offset, out, n));
}
#endif
