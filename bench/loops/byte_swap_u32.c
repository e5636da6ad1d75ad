// Changes the byte order of words in place.
#include <stdint.h>

void byte_swap_u32(uint32_t *words, uint32_t count) {
    while (count--) {
        uint32_t w = *words;
        *words++ = (w >> 24) | ((w >> 8) & 0xFF00u) | ((w << 8) & 0xFF0000u) | (w << 24);
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    uint32_t *words = OUT(uint32_t, n);
    TIMED(byte_swap_u32(words, n));
}
#endif
