// `ivdep` vouches that rounds are independent, and not that one round's accesses are apart.
// RUN: mcc run -O0 %s -lm > %t
// RUN: mcc run -O2 %s -lm | diff %t -
#include "../../random/Inputs/loop_cases.h"

__attribute__((noinline)) void cross(float *d, const float *a, int n) {
#pragma GCC ivdep
    for (int i = 0; i < n; i++) {
        d[2 * i] = a[2 * i + 1] + 1;
        d[2 * i + 1] = a[2 * i] + 1;
    }
}

LOOP(packed, float, float, 2) {
    cross(d, d, n);
    return 0;
}

__attribute__((noinline)) void swap_bytes(uint8_t *d, const uint8_t *a, int n) {
#pragma GCC ivdep
    for (int i = 0; i < n; i++) {
        d[2 * i] = a[2 * i + 1];
        d[2 * i + 1] = a[2 * i] ^ 1;
    }
}

LOOP(fields, uint8_t, uint8_t, 2) {
    swap_bytes(d, d, n);
    return 0;
}

__attribute__((noinline)) void delay(int16_t *d, const int16_t *a, int n) {
    int16_t last = 0;
#pragma GCC ivdep
    for (int i = 0; i < n; i++) {
        d[i] = (int16_t)(last + 3);
        last = a[i];
    }
}

LOOP(previous, int16_t, int16_t, 1) {
    delay(d, d, n);
    return 0;
}
