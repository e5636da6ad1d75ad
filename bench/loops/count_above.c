// Counts the samples over a level.
#include <stdint.h>

unsigned count_above(const int16_t *samples, unsigned n, int16_t level) {
    unsigned hits = 0;

    while (n--) {
        if (*samples++ > level)
            hits++;
    }
    return hits;
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int16_t *samples = IN(int16_t, n), level = bench_pick(12000, INT16_MIN, INT16_MAX);
    unsigned hits;
    TIMED(hits = count_above(samples, n, level));
    RESULT(hits);
}
#endif
