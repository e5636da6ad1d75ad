// First-order difference of a counter log, carrying the previous value between blocks.
#include <stddef.h>
#include <stdint.h>

uint16_t delta_u16(const uint16_t *restrict in, uint16_t *restrict out, size_t n,
                   uint16_t previous) {
    for (size_t i = 0; i < n; i++) {
        out[i] = (uint16_t)(in[i] - previous);
        previous = in[i];
    }
    return previous;
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    uint16_t *in = IN(uint16_t, n), *out = OUT(uint16_t, n), last = bench_pick(1000, 0, 65535);
    TIMED(last = delta_u16(in, out, n, last));
    RESULT(last);
}
#endif
