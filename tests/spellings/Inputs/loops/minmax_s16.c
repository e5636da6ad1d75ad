#include "bench/loops/minmax_s16.c"
#include "spelling.h"

void first(const int16_t *x, int n, int16_t *min_out, int16_t *max_out) {
    int lo = 32767, hi = -32768;
    while (n-- > 0) {
        int v = *x++;
        lo = MIN(lo, v);
        hi = MAX(hi, v);
    }
    *min_out = lo;
    *max_out = hi;
}

void second(const int16_t *x, int n, int16_t *min_out, int16_t *max_out) {
    struct {
        int16_t lo, hi;
    } range = {INT16_MAX, INT16_MIN};
    for (int i = n - 1; i >= 0; i--) {
        if (range.hi <= x[i])
            range.hi = x[i];
        if (range.lo >= x[i])
            range.lo = x[i];
    }
    *min_out = range.lo;
    *max_out = range.hi;
}

// A new lowest sample can't also be the highest.
void near_miss(const int16_t *x, int n, int16_t *min_out, int16_t *max_out) {
    int16_t lo = INT16_MAX, hi = INT16_MIN;
    for (int i = 0; i < n; i++) {
        if (x[i] < lo)
            lo = x[i];
        else if (x[i] > hi)
            hi = x[i];
    }
    *min_out = lo;
    *max_out = hi;
}
