#include "bench/loops/byte_swap_u32.c"
#include "spelling.h"

void first(uint32_t *words, uint32_t count) {
    for (size_t i = 0; i < count; i++)
        words[i] = __builtin_bswap32(words[i]);
}

void second(uint32_t *words, uint32_t count) {
    for (uint32_t *end = words + count; words < end; words++) {
        uint32_t w = *words;
        w = (w & 0x00FF00FF) << 8 | (w & 0xFF00FF00) >> 8;
        *words = w << 16 | w >> 16;
    }
}

// One mask lacks a bit.
void near_miss(uint32_t *words, uint32_t count) {
    while (count--) {
        uint32_t w = *words;
        *words++ = (w >> 24) | ((w >> 8) & 0x7F00u) | ((w << 8) & 0xFF0000u) | (w << 24);
    }
}
