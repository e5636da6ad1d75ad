// Half floats, conversions and comparisons with NaNs give the scalar unit's answers.
// RUN: mcc -O2 -freciprocal-math -S -o - %s | FileCheck %s
// RUN: mcc run -O0 %s -lm > %t
// RUN: mcc run -O2 -freciprocal-math -mcheck-alignment %s -lm | diff %t -
// RUN: mcc run -O2 -mcpu=cortex-m55+nomve.fp %s -lm | diff %t -
#include "../../random/Inputs/loop_cases.h"

// CHECK-LABEL: {{^}}halves:
// CHECK: vcvtb.f32.f16
// CHECK: letp
// CHECK: .size
LOOP(halves, int16_t, int8_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = (int16_t)((_Float16)a[i] * (_Float16)(b[i] >> 4));
    return 0;
}

// CHECK-LABEL: {{^}}through_halves:
// CHECK: vcvtb.f16.f32
// CHECK: letp
// CHECK: .size
LOOP(through_halves, float, float, 1) {
    for (int i = 0; i < n; i++)
        d[i] = (_Float16)(a[i] * 1001.0f);
    return 0;
}

// CHECK-LABEL: {{^}}large_unsigned:
// CHECK: vcvt.f32.u32 q
// CHECK: letp
// CHECK: .size
LOOP(large_unsigned, uint32_t, uint32_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = (uint32_t)((float)a[i] * 0.75f);
    return 0;
}

// CHECK-LABEL: {{^}}unordered:
// CHECK: letp
// CHECK: .size
LOOP(unordered, int32_t, float, 1) {
    for (int i = 0; i < n; i++) {
        float x = a[i] * INFINITY, y = b[i];
        d[i] = !(x < y) + 2 * isnan(x) + 4 * islessgreater(x, y);
    }
    return 0;
}

// CHECK-LABEL: {{^}}invariant_divisor:
// CHECK: vmul.f32 q
// CHECK: letp
// CHECK: .size
LOOP(invariant_divisor, float, float, 1) {
    float divisor = (float)(1 << (p & 7));
    for (int i = 0; i < n; i++)
        d[i] = a[i] / divisor;
    return 0;
}
