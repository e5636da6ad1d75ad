#include "bench/loops/count_above.c"
#include "spelling.h"

unsigned first(const int16_t *samples, unsigned n, int16_t level) {
    unsigned hits = 0;
    for (size_t i = 0; i < n; i++)
        hits += samples[i] > level;
    return hits;
}

unsigned second(const int16_t *samples, unsigned n, int16_t level) {
    int hits = 0;
    for (unsigned i = n; i > 0; i--)
        hits = samples[i - 1] <= level ? hits : hits + 1;
    return hits;
}

// The count wraps at 8 bits, and the level may pass 16.
unsigned near_miss(const int16_t *samples, unsigned n, int16_t level) {
    int8_t hits = 0;
    while (n--)
        if (*samples++ > level - 1)
            hits++;
    return hits;
}
