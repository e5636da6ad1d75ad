// The high bits of a product are had without widening the lanes.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// RUN: mcc run -O0 %s -lm > %t
// RUN: mcc run -O2 -mcheck-alignment %s -lm | diff %t -
#include "../../random/Inputs/loop_cases.h"

// CHECK-LABEL: {{^}}rounded_q15:
// CHECK: vqrdmulh.s16
// CHECK: letp
// CHECK: .size
LOOP(rounded_q15, int16_t, int16_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = LESSER((a[i] * b[i] + 0x4000) >> 15, 32767);
    return 0;
}

// CHECK-LABEL: {{^}}doubled_q15:
// CHECK: vqdmulh.s16
// CHECK: letp
// CHECK: .size
LOOP(doubled_q15, int16_t, int16_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = CLAMP((int64_t)a[i] * b[i] * 2 >> 16, -32768, 32767);
    return 0;
}

// CHECK-LABEL: {{^}}unsaturated_q15:
// CHECK-NOT: vqdmulh
// CHECK: letp
// CHECK: .size
LOOP(unsaturated_q15, int16_t, int16_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = (int16_t)(a[i] * b[i] >> 15);
    return 0;
}

// CHECK-LABEL: {{^}}unsigned_high:
// CHECK: vmulh.u32
// CHECK: letp
// CHECK: .size
LOOP(unsigned_high, uint32_t, uint32_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = (uint64_t)a[i] * b[i] >> 32;
    return 0;
}

// CHECK-LABEL: {{^}}middle_bits:
// CHECK: vmulh.s32
// CHECK: letp
// CHECK: .size
LOOP(middle_bits, int32_t, int32_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = (int32_t)((int64_t)a[i] * b[i] >> 16);
    return 0;
}

// CHECK-LABEL: {{^}}narrowing:
// CHECK: vqrshrnb.s32
// CHECK: letp
// CHECK: .size
LOOP(narrowing, int16_t, int32_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = CLAMP(((int64_t)a[i] + 128) >> 8, -32768, 32767);
    return 0;
}

// CHECK-LABEL: {{^}}blend:
// CHECK: vmulh.u16
// CHECK: letp
// CHECK: .size
LOOP(blend, uint8_t, uint8_t, 1) {
    unsigned weight = p & 255;
    for (int i = 0; i < n; i++)
        d[i] = (a[i] * weight + b[i] * (255 - weight) + 127) / 255;
    return 0;
}

// CHECK-LABEL: {{^}}average:
// CHECK: vrhadd.u8
// CHECK: letp
// CHECK: .size
LOOP(average, uint8_t, uint8_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = (a[i] + b[i] + 1) / 2;
    return 0;
}

// CHECK-LABEL: {{^}}signed_division:
// CHECK: vmulh.s16
// CHECK: letp
// CHECK: .size
LOOP(signed_division, int16_t, int16_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = a[i] / 7 + b[i] % 10;
    return 0;
}
