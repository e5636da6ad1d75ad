#include "bench/loops/energy_s24.c"
#include "spelling.h"

static inline int64_t square(int64_t x) {
    return x * x;
}

int64_t first(const int32_t *samples, size_t count) {
    int64_t energy = 0;
    for (unsigned i = 0; i < count; i++)
        energy += square(samples[i]);
    return energy;
}

int64_t second(const int32_t *samples, size_t count) {
    uint64_t energy = 0;
    while (count) {
        int32_t s = samples[--count];
        energy += (uint64_t)((int64_t)s * s);
    }
    return energy;
}

// Each square wraps at 32 bits.
int64_t near_miss(const int32_t *samples, size_t count) {
    int64_t energy = 0;
    for (size_t i = 0; i < count; i++)
        energy += (uint32_t)samples[i] * samples[i];
    return energy;
}
