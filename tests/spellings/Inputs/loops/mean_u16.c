#include "bench/loops/mean_u16.c"
#include "spelling.h"

uint16_t first(const uint16_t *readings, uint16_t count) {
    uint32_t total = 0;
    for (const uint16_t *p = readings; p != readings + count; p++)
        total += *p;
    return count ? total / count : 0;
}

uint16_t second(const uint16_t *readings, uint16_t count) {
    if (!count)
        return 0;
    unsigned long total = 0;
    uint16_t left = count;
    do
        total += *readings++;
    while (--left);
    return total / count;
}

// The sum wraps at 16 bits.
uint16_t near_miss(const uint16_t *readings, uint16_t count) {
    uint16_t total = 0;
    for (uint16_t i = 0; i < count; i++)
        total += readings[i];
    return count ? total / count : 0;
}
