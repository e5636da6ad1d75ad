// Whole vectors interleave, pair their rounds and walk down, and leave the rest to a masked loop.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// RUN: mcc run -O0 %s -lm > %t
// RUN: mcc run -O2 -mcheck-alignment %s -lm | diff %t -
#include "../../random/Inputs/loop_cases.h"

// CHECK-LABEL: {{^}}planes:
// CHECK: tst r{{[0-9]+}}, #3
// CHECK: vld40.8
// CHECK: le lr
// CHECK: letp
// CHECK: .size
LOOP(planes, uint8_t, uint8_t, 4) {
    uint8_t *restrict to = d, *restrict also = e;
    for (int i = 0; i < n; i++) {
        to[i] = a[4 * i] ^ a[4 * i + 3];
        also[i] = a[4 * i + 1] - a[4 * i + 2];
    }
    return 0;
}

// CHECK-LABEL: {{^}}pixels:
// CHECK: vst40.8
// CHECK: le lr
// CHECK: .size
LOOP(pixels, uint8_t, uint8_t, 4) {
    uint8_t *restrict to = d;
    for (int i = 0; i < n; i++) {
        to[4 * i] = a[i];
        to[4 * i + 1] = b[i];
        to[4 * i + 2] = a[i] + b[i];
        to[4 * i + 3] = 255;
    }
    return 0;
}

// The last pixel's fourth byte is not there.
// CHECK-LABEL: {{^}}gaps:
// CHECK: vld{{[24]}}0.
// CHECK: le lr
// CHECK: .size
LOOP_WITH_SPARE(gaps, uint8_t, uint8_t, 4, -1) {
    for (int i = 0; i < n; i++)
        d[i] = (77 * a[4 * i] + 150 * a[4 * i + 1] + 29 * a[4 * i + 2]) >> 8;
    return 0;
}

// A word that starts at an odd round's second byte ends beyond all that the next round reads.
LOOP_WITH_SPARE(gaps_in_pairs, uint16_t, uint8_t, 2, 1) {
    for (int i = 0; i < n; i++)
        d[i] = (3000 * a[2 * i] + 1000 * a[2 * i + 2]) >> 7;
    return 0;
}

// CHECK-LABEL: {{^}}skewed:
// CHECK: vld40.8
// CHECK: .size
LOOP_WITH_SPARE(skewed, uint8_t, uint8_t, 4, 3) {
    a += p & 3;
    for (int i = 0; i < n; i++)
        d[i] = a[4 * i] + a[4 * i + 1] + a[4 * i + 2] + a[4 * i + 3] + i;
    return 0;
}

// CHECK-LABEL: {{^}}summed:
// CHECK: vld{{[24]}}0.
// CHECK: le lr
// CHECK: .size
LOOP(summed, uint8_t, uint8_t, 4) {
    uint32_t sum = p, bits = q;
    for (int i = 0; i < n; i++) {
        sum += a[4 * i] * a[4 * i + 1] + 3;
        bits ^= a[4 * i + 2] & a[4 * i + 3];
    }
    return (uint64_t)bits << 32 | sum;
}

// CHECK-LABEL: {{^}}stored_with_gaps:
// CHECK-NOT: vst4
// CHECK: .size
LOOP(stored_with_gaps, uint8_t, uint8_t, 4) {
    for (int i = 0; i < n; i++) {
        d[4 * i] = a[i];
        d[4 * i + 1] = b[i];
        d[4 * i + 3] = 255;
    }
    return 0;
}

// CHECK-LABEL: {{^}}halves:
// CHECK-DAG: vmullb.s16
// CHECK-DAG: vmullt.s16
// CHECK: vqshrnt.s32
// CHECK: le lr
// CHECK: .size
LOOP(halves, int16_t, int16_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = CLAMP(a[i] * b[i] >> 12, -32768, 32767);
    return 0;
}

LOOP(nearly_halves, int16_t, int16_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = CLAMP(a[i] * b[i] >> 12, -32767, 32767);
    return 0;
}

LOOP(unsigned_halves, uint8_t, uint8_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = LESSER((a[i] * b[i] + 8) >> 4, 255);
    return 0;
}

// CHECK-LABEL: {{^}}down:
// CHECK: vstrh.16 {{.*}}#-16
// CHECK: le lr
// CHECK: .size
LOOP(down, int16_t, int16_t, 1) {
    int i = n - 1;
    for (; i > 0; i--)
        d[i] = d[i - 1] + i;
    return i;
}

LOOP_WITH_SPARE(scattered_down, uint32_t, uint32_t, 1, 4) {
    for (int i = n - 1; i >= 0; i--)
        d[a[i] & 3] = b[i];
    return 0;
}
