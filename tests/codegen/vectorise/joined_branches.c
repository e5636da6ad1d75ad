// One access that stands for those of two branches claims only the `restrict` pointer of both.
// RUN: mcc run -O0 %s -lm > %t
// RUN: mcc run -O2 %s -lm | diff %t -
#include "../../random/Inputs/loop_cases.h"

// `last` writes only the one element that `chain` leaves alone.
static inline void store_by_either(int32_t *restrict chain, int32_t *restrict last,
                                   const int32_t *c, int n) {
    for (int i = 0; i < n; i++) {
        int32_t before = i < n - 1 ? chain[i] / 3 : 5;
        if (i < n - 1)
            chain[i + 1] = before + c[i] / 7;
        else
            last[i + 1] = c[i] / 5;
    }
}

LOOP_WITH_SPARE(stores, int32_t, int16_t, 1, 1) {
    store_by_either(d, d, e, n);
    return 0;
}

// `first` reads only the one element that is never written.
static inline void load_by_either(int32_t *restrict chain, const int32_t *restrict first,
                                  const int32_t *c, int n, int from) {
    for (int i = 0; i < n; i++)
        chain[i + 1] = i < from ? first[i] / 9 * (c[i] / 1777777) : chain[i] / 3 + c[i] / 5;
}

LOOP_WITH_SPARE(loads, int32_t, int16_t, 1, 1) {
    load_by_either(d, d, e, n, p & 1);
    return 0;
}
