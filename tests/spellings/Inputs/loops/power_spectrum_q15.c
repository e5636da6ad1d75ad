#include "bench/loops/power_spectrum_q15.c"
#include "spelling.h"

static inline uint32_t norm(complex_q15 z) {
    uint32_t re = z.re * z.re, im = z.im * z.im;
    return re + im;
}

void first(const complex_q15 *bins, uint32_t *power, size_t count) {
    while (count--)
        *power++ = norm(*bins++);
}

void second(const complex_q15 *bins, uint32_t *power, size_t count) {
    const int16_t *p = (const int16_t *)bins;
    for (unsigned k = 0; k < count; k++) {
        int32_t re = p[2 * k], im = p[2 * k + 1];
        power[k] = (uint32_t)(im * im) + re * re;
    }
}

// One part is unsigned.
void near_miss(const complex_q15 *bins, uint32_t *power, size_t count) {
    for (size_t k = 0; k < count; k++) {
        uint32_t re = (uint16_t)bins[k].re;
        power[k] = re * re + bins[k].im * bins[k].im;
    }
}
