// Index of the first smallest distance.
#include <stddef.h>
#include <stdint.h>

size_t argmin_u16(const uint16_t *distance, size_t n) {
    size_t best = 0;
    for (size_t i = 1; i < n; i++)
        if (distance[i] < distance[best])
            best = i;
    return best;
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    uint16_t *distance = IN(uint16_t, n);
    uint32_t best;
    TIMED(best = argmin_u16(distance, n));
    RESULT(best);
}
#endif
