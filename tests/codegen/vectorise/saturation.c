// However a clamp is spelt it becomes one saturating instruction, and a near miss stays right.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// RUN: mcc run -O0 %s -lm > %t
// RUN: mcc run -O2 -mcheck-alignment %s -lm | diff %t -
#include "../../random/Inputs/loop_cases.h"

// CHECK-LABEL: {{^}}by_macros:
// CHECK: vqadd.s16
// CHECK: letp
// CHECK: .size
LOOP(by_macros, int16_t, int16_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = CLAMP(a[i] + b[i], -32768, 32767);
    return 0;
}

// CHECK-LABEL: {{^}}by_stores:
// CHECK: vqadd.s16
// CHECK: letp
// CHECK: .size
LOOP(by_stores, int16_t, int16_t, 1) {
    for (int i = 0; i < n; i++) {
        int s = a[i] + b[i];
        if (s > 32767)
            d[i] = 32767;
        else if (s < -32768)
            d[i] = -32768;
        else
            d[i] = s;
    }
    return 0;
}

// CHECK-LABEL: {{^}}by_sign:
// CHECK: vqadd.s16
// CHECK: letp
// CHECK: .size
LOOP(by_sign, int16_t, int16_t, 1) {
    while (n--) {
        int s = *a++ + *b++;
        *d++ = (int16_t)s != s ? (s >> 31) ^ 0x7fff : s;
    }
    return 0;
}

// CHECK-LABEL: {{^}}by_one_test:
// CHECK: vqadd.s16
// CHECK: letp
// CHECK: .size
LOOP(by_one_test, int16_t, int16_t, 1) {
    for (uint16_t i = 0; i != n; i++) {
        int s = a[i] + b[i];
        if ((unsigned)(s + 32768) > 65535)
            s = s < 0 ? -32768 : 32767;
        d[i] = s;
    }
    return 0;
}

// CHECK-LABEL: {{^}}by_carry:
// CHECK: vqadd.u8
// CHECK: letp
// CHECK: .size
LOOP(by_carry, uint8_t, uint8_t, 1) {
    for (int i = 0; i < n; i++) {
        uint8_t s = a[i] + b[i];
        d[i] = s < a[i] ? 255 : s;
    }
    return 0;
}

// CHECK-LABEL: {{^}}unrolled:
// CHECK: vqadd.s16
// CHECK-NOT: vqadd
// CHECK: letp
// CHECK: .size
LOOP(unrolled, int16_t, int16_t, 2) {
    for (int i = 0; i < n; i++) {
        d[2 * i] = CLAMP(a[2 * i] + b[2 * i], -32768, 32767);
        d[2 * i + 1] = CLAMP(b[2 * i + 1] + a[2 * i + 1], -32768, 32767);
    }
    return 0;
}

// CHECK-LABEL: {{^}}in_64_bits:
// CHECK: vqsub.s32
// CHECK: letp
// CHECK: .size
LOOP(in_64_bits, int32_t, int32_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = CLAMP((int64_t)a[i] - b[i], INT32_MIN, INT32_MAX);
    return 0;
}

// CHECK-LABEL: {{^}}off_by_one:
// CHECK: vmax.s16
// CHECK: letp
// CHECK: .size
LOOP(off_by_one, int16_t, int16_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = CLAMP(a[i] + b[i], -32767, 32767);
    return 0;
}

// CHECK-LABEL: {{^}}wraps_first:
// CHECK-NOT: vqadd
// CHECK: letp
// CHECK: .size
LOOP(wraps_first, int16_t, int16_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = CLAMP((int16_t)(a[i] + b[i]), -32768, 32767);
    return 0;
}

// CHECK-LABEL: {{^}}overflows_unchosen:
// CHECK: letp
// CHECK: .size
LOOP(overflows_unchosen, int32_t, int32_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = a[i] >= INT32_MAX - 5 ? INT32_MAX : a[i] + 5;
    return 0;
}

// CHECK-LABEL: {{^}}absolute:
// CHECK: vqabs.s32
// CHECK: letp
// CHECK: .size
LOOP(absolute, int32_t, int32_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = a[i] > 0 ? a[i] : a[i] == INT32_MIN ? INT32_MAX : -a[i];
    return 0;
}

// CHECK-LABEL: {{^}}signed_offset:
// CHECK: vqadd.u8
// CHECK: vqsub.u8
// CHECK: letp
// CHECK: .size
LOOP(signed_offset, uint8_t, uint8_t, 1) {
    int offset = p % 400;
    for (int i = 0; i < n; i++) {
        int v = a[i] + offset;
        if (v & ~255)
            v = v < 0 ? 0 : 255;
        d[i] = v;
    }
    return 0;
}

// CHECK-LABEL: {{^}}wide_limits:
// CHECK: vmax.s8
// CHECK: vmin.s8
// CHECK: letp
// CHECK: .size
LOOP(wide_limits, int8_t, int8_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = CLAMP(a[i], p, q);
    return 0;
}
