// Saturating gain by a power of two, with the block described by a structure.
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int16_t *data;
    uint16_t length;
    int16_t shift;
} block;

void shift_q15(block *b) {
    for (uint16_t i = 0; i < b->length; i++) {
        int32_t v = b->data[i] * (1 << b->shift);
        b->data[i] = v > 32767 ? 32767 : v < -32768 ? -32768 : v;
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    block b = {OUT(int16_t, n), n, bench_pick(3, 0, 15)};
    TIMED(shift_q15(&b));
}
#endif
