// Objects that are surely apart in each run of an inner loop may yet overlap from run to run.
// RUN: mcc run -O0 %s > %t
// RUN: mcc run -O2 %s | diff %t -
// A sum that moves out of memory keeps its name.
// RUN: mcc --explain -c -o %t.o %s 2>&1 | grep "'restrict' on 'y'"
#include <stdint.h>
#include <stdio.h>

enum { WINDOW = 40, OUTPUTS = 8, SIZE = WINDOW + OUTPUTS };

static const uint32_t taps[256] = {1, 2, 3, 4, 5, [WINDOW / 2 - 1] = 3, [WINDOW - 1] = 7};
static uint8_t keys[OUTPUTS];
static uint32_t found[OUTPUTS], data[SIZE];

// The look-up keeps the nest from being tested as a whole, and the guard decides the inner test.
static inline __attribute__((always_inline)) void filter(uint32_t *y, const uint32_t *x, int n,
                                                         int step) {
    if ((intptr_t)((uintptr_t)y - (uintptr_t)x) < 4 * (WINDOW - step + 1))
        return;
    for (int i = 0; i < n; i++) {
        found[i] = taps[keys[i]];
        for (int k = 0; k < WINDOW / step; k++)
            y[i] += x[i + k * step] * taps[k];
    }
}

__attribute__((noinline)) void jammed(uint32_t *y, const uint32_t *x, int n) {
    filter(y, x, n, 1);
}

__attribute__((noinline)) void by_the_outer_loop(uint32_t *y, const uint32_t *x, int n) {
    filter(y, x, n, 2);
}

int main(void) {
    for (int i = 0; i < SIZE; i++) {
        data[i] = (uint32_t)i;
        keys[i % OUTPUTS] = (uint8_t)(i & 3);
    }
    jammed(data + WINDOW, data, OUTPUTS);
    by_the_outer_loop(data + WINDOW - 1, data, OUTPUTS);
    for (int i = 0; i < OUTPUTS; i++)
        printf("%u %u\n", (unsigned)data[WINDOW + i], (unsigned)found[i]);
    return 0;
}
