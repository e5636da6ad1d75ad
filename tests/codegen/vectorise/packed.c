// Statements that share a vector keep their own constants, ranges and `restrict` pointers.
// RUN: mcc -O2 -S -o %t.s --dump-after=vectorise %s 2>&1 | FileCheck %s
// RUN: mcc run -O0 %s -lm > %t
// RUN: mcc run -O2 -mcheck-alignment %s -lm | diff %t -
#include "../../random/Inputs/loop_cases.h"

LOOP(two_divisors, uint16_t, uint16_t, 2) {
    for (int i = 0; i < n; i++) {
        d[2 * i] = a[2 * i] / 3;
        d[2 * i + 1] = a[2 * i + 1] / 5;
    }
    return 0;
}

LOOP(two_moduli, int32_t, int32_t, 2) {
    uint32_t sum = 0;
    for (int i = 0; i < n; i++) {
        sum += a[2 * i] % 10;
        sum += a[2 * i + 1] % 60;
    }
    return sum;
}

// Only the first product fits a byte.
LOOP(two_ranges, uint8_t, uint8_t, 2) {
    for (int i = 0; i < n; i++) {
        d[2 * i] = __builtin_clz(a[2 * i] | 64) * 10 >> 2;
        d[2 * i + 1] = __builtin_clz(a[2 * i + 1] | 1) * 10 >> 2;
    }
    return 0;
}

static inline void take_frames(int32_t *restrict out, int32_t *restrict left,
                               int32_t *restrict right, int count) {
    for (int i = 0; i < count; i++) {
        out[2 * i] = right[2 * i] * 3;
        out[2 * i + 1] = left[2 * i + 2] * 3;
        left[2 * i] = right[2 * i] = 0;
    }
}

// The load and the second store are each made through both pointers, and they overlap.
// CHECK-LABEL: func @two_pointers(
// CHECK: masked_load %{{[0-9]+}}, %{{[0-9]+$}}
// CHECK: masked_store {{.*}} scope
// CHECK: masked_store %{{[0-9]+}}, i32x4 0, %{{[0-9]+$}}
LOOP_WITH_SPARE(two_pointers, int32_t, int16_t, 2, 1) {
    take_frames(e, d, d + 1, n);
    return 0;
}
