// Squared magnitude of complex bins.
#include <stddef.h>
#include <stdint.h>

void cmag_f32(const float *restrict bins, float *restrict power, uint32_t count) {
    while (count--) {
        float re = *bins++, im = *bins++;
        *power++ = re * re + im * im;
    }
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    float *bins = IN(float, 2 * n), *power = OUT(float, n);
    TIMED(cmag_f32(bins, power, n));
}
#endif
