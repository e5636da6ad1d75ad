// Index of the first highest score, as at the end of a classifier.
#include <stdint.h>

int argmax_s8(const int8_t *scores, int classes) {
    int8_t best = INT8_MIN;
    int winner = 0;

    for (int i = 0; i < classes; i++) {
        if (scores[i] > best) {
            best = scores[i];
            winner = i;
        }
    }
    return winner;
}

#ifdef DRIVER
#include "bench.h"
BENCH(19, 101, 300) {
    int32_t top = bench_pick(127, -127, 127);
    int8_t *scores = IN_RANGE(int8_t, n, -128, top);
    int winner;
    TIMED(winner = argmax_s8(scores, n));
    RESULT(winner);
}
#endif
