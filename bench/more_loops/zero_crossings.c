// Counts changes of sign.
#include <stddef.h>
#include <stdint.h>

int zero_crossings(const int16_t *x, int n) {
    int crossings = 0;
    for (int i = 1; i < n; i++)
        crossings += (x[i - 1] < 0) != (x[i] < 0);
    return crossings;
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 256) {
    int16_t *x = IN(int16_t, n);
    int crossings;
    TIMED(crossings = zero_crossings(x, n));
    RESULT(crossings);
}
#endif
