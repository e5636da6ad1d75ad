#include "bench/loops/add_q15.c"
#include "spelling.h"

void first(const int16_t *a, const int16_t *b, int16_t *dst, uint32_t count) {
    for (size_t i = 0; i < count; i++)
        dst[i] = MAX(MIN(a[i] + b[i], 32767), -32768);
}

void second(const int16_t *a, const int16_t *b, int16_t *dst, uint32_t count) {
    uint32_t i = 0;
    for (; i + 2 <= count; i += 2) {
        dst[i] = sat16(a[i] + b[i]);
        dst[i + 1] = sat16(a[i + 1] + b[i + 1]);
    }
    if (i < count)
        dst[i] = sat16(a[i] + b[i]);
}

// The clamp is symmetric.
void near_miss(const int16_t *a, const int16_t *b, int16_t *dst, uint32_t count) {
    for (size_t i = 0; i < count; i++)
        dst[i] = MAX(MIN(a[i] + b[i], 32767), -32767);
}
