// Squared magnitude of complex Q15 bins.
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int16_t re, im;
} complex_q15;

void power_spectrum_q15(const complex_q15 *bins, uint32_t *power, size_t count) {
    for (size_t k = 0; k < count; k++)
        power[k] = (uint32_t)(bins[k].re * bins[k].re) + (uint32_t)(bins[k].im * bins[k].im);
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 129, 256) {
    complex_q15 *bins = (complex_q15 *)IN(int16_t, 2 * n);
    uint32_t *power = OUT(uint32_t, n);
    TIMED(power_spectrum_q15(bins, power, n));
}
#endif
