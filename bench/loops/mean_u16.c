// Average of a block of ADC readings.
#include <stdint.h>

uint16_t mean_u16(const uint16_t *readings, uint16_t count) {
    uint32_t total = 0;

    if (count == 0)
        return 0;
    for (uint16_t i = 0; i < count; i++)
        total += readings[i];
    return (uint16_t)(total / count);
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    uint16_t *readings = IN(uint16_t, n), mean;
    TIMED(mean = mean_u16(readings, n));
    RESULT(mean);
}
#endif
