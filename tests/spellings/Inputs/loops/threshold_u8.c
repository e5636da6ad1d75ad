#include "bench/loops/threshold_u8.c"
#include "spelling.h"

void first(uint8_t *restrict mask, const uint8_t *restrict grey, size_t pixels, uint8_t level) {
    for (; pixels; pixels--) {
        if (*grey++ <= level)
            *mask++ = 0;
        else
            *mask++ = 0xFF;
    }
}

void second(uint8_t *restrict mask, const uint8_t *restrict grey, size_t pixels, uint8_t level) {
    for (size_t i = pixels; i--;)
        mask[i] = -(grey[i] > level);
}

// The level may pass 8 bits.
void near_miss(uint8_t *restrict mask, const uint8_t *restrict grey, size_t pixels, uint8_t level) {
    for (size_t i = 0; i < pixels; i++)
        mask[i] = grey[i] >= level + 1 ? 254 : 0;
}
