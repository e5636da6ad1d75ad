#include "bench/loops/delta_u16.c"
#include "spelling.h"

uint16_t first(const uint16_t *restrict in, uint16_t *restrict out, size_t n, uint16_t previous) {
    while (n--) {
        uint16_t now = *in++;
        *out++ = now - previous;
        previous = now;
    }
    return previous;
}

uint16_t second(const uint16_t *restrict in, uint16_t *restrict out, size_t n, uint16_t previous) {
    if (n == 0)
        return previous;
    out[0] = in[0] - previous;
    for (size_t i = 1; i < n; i++)
        out[i] = in[i] - in[i - 1];
    return in[n - 1];
}

// The result is carried, not the input.
uint16_t near_miss(const uint16_t *restrict in, uint16_t *restrict out, size_t n,
                   uint16_t previous) {
    for (size_t i = 0; i < n; i++)
        previous = out[i] = in[i] - previous;
    return previous;
}
