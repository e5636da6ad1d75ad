// What has no vector instruction is made of those that there are, for any operands.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// RUN: mcc run -O0 %s -lm > %t
// RUN: mcc run -O2 -mcheck-alignment %s -lm | diff %t -
#include "../../random/Inputs/loop_cases.h"

// CHECK-LABEL: {{^}}bits_set:
// CHECK: letp
// CHECK: .size
LOOP(bits_set, uint8_t, uint8_t, 1) {
    uint32_t total = 0;
    for (int i = 0; i < n; i++)
        total += __builtin_popcount(a[i]);
    return total;
}

// CHECK-LABEL: {{^}}bits_in_words:
// CHECK: letp
// CHECK: .size
LOOP(bits_in_words, uint32_t, uint32_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = __builtin_popcount(a[i] ^ b[i]);
    return 0;
}

// CHECK-LABEL: {{^}}short_quotient:
// CHECK: vmulh.u32
// CHECK: letp
// CHECK: .size
LOOP(short_quotient, int16_t, int16_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = a[i] / (p ? p : 1);
    return 0;
}

// CHECK-LABEL: {{^}}word_quotient:
// CHECK: vmulh.u32
// CHECK: letp
// CHECK: .size
LOOP(word_quotient, uint32_t, uint32_t, 1) {
    uint32_t by = p ? p : 1;
    for (int i = 0; i < n; i++) {
        d[i] = a[i] / by;
    }
    return 0;
}

LOOP(word_remainder, int32_t, int32_t, 1) {
    int32_t by = p == 0 || p == -1 ? 7 : p;
    for (int i = 0; i < n; i++)
        d[i] = a[i] % by;
    return 0;
}

// CHECK-LABEL: {{^}}negative_divisor:
// CHECK: letp
// CHECK: .size
LOOP(negative_divisor, int32_t, int32_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = (a[i] / -3) ^ (b[i] % -1000) ^ (b[i] / -8);
    return 0;
}

LOOP(least_divisor, int32_t, int16_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = a[i] / -32768 + d[i] / INT32_MIN;
    return 0;
}

// CHECK-LABEL: {{^}}huge_divisor:
// CHECK: letp
// CHECK: .size
LOOP(huge_divisor, uint32_t, uint32_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = a[i] / 3000000000U + b[i] % 0x80000001U;
    return 0;
}

LOOP(long_quotient, uint32_t, uint16_t, 1) {
    uint32_t by = p ? p : 1;
    for (int i = 0; i < n; i++)
        d[i] = ((uint64_t)a[i] << 24) / by;
    return 0;
}

LOOP(guarded_quotient, uint32_t, uint32_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = p && b[i] ? a[i] / (uint32_t)p : 0;
    return 0;
}

// CHECK-LABEL: {{^}}requantised:
// CHECK: vmulh.s32
// CHECK: letp
// CHECK: .size
LOOP(requantised, int8_t, int32_t, 1) {
    int shift = (q & 31) + 16;
    for (int i = 0; i < n; i++) {
        int32_t x = ((int64_t)a[i] * p + (1LL << (shift - 1))) >> shift;
        d[i] = CLAMP(x, -128, 127);
    }
    return 0;
}

// CHECK-LABEL: {{^}}saturated_wide:
// CHECK: letp
// CHECK: .size
LOOP(saturated_wide, int32_t, int32_t, 1) {
    for (int i = 0; i < n; i++) {
        int64_t x = (int64_t)a[i] * b[i] >> 24;
        d[i] = CLAMP(x, INT32_MIN, INT32_MAX);
    }
    return 0;
}

// CHECK-LABEL: {{^}}doubled_wraps:
// CHECK: vqdmulh.s32
// CHECK: letp
// CHECK: .size
LOOP(doubled_wraps, int32_t, int32_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = (int64_t)a[i] * p >> 31;
    return 0;
}

// CHECK-LABEL: {{^}}doubled_by_cases:
// CHECK: vqdmulh.s32
// CHECK-NOT: vcmp
// CHECK: letp
// CHECK: .size
LOOP(doubled_by_cases, int32_t, int32_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = a[i] == INT32_MIN && b[i] == INT32_MIN ? INT32_MAX : (int64_t)a[i] * b[i] >> 31;
    return 0;
}

// CHECK-LABEL: {{^}}overflow_tested:
// CHECK: vqadd.s32
// CHECK: letp
// CHECK: .size
LOOP(overflow_tested, int32_t, int32_t, 1) {
    for (int i = 0; i < n; i++) {
        int32_t sum;
        d[i] = __builtin_add_overflow(a[i], b[i], &sum) ? (a[i] < 0 ? INT32_MIN : INT32_MAX) : sum;
    }
    return 0;
}

LOOP(overflow_misread, int32_t, int32_t, 1) {
    for (int i = 0; i < n; i++) {
        int32_t sum;
        d[i] = __builtin_add_overflow(a[i], b[i], &sum) ? (a[i] < 0 ? INT32_MAX : INT32_MIN) : sum;
    }
    return 0;
}

// CHECK-LABEL: {{^}}float_clamped:
// CHECK-NOT: vcmp
// CHECK: vm{{in|ax}}nm.f32
// CHECK: letp
// CHECK: .size
LOOP(float_clamped, int8_t, float, 1) {
    for (int i = 0; i < n; i++) {
        float x = a[i] * 16;
        x = x > 127 ? 127 : x;
        x = x < -128 ? -128 : x;
        d[i] = (int8_t)x;
    }
    return 0;
}

LOOP(nan_clamped, int8_t, float, 1) {
    for (int i = 0; i < n; i++) {
        float x = a[i] * INFINITY;
        x = x < 100 ? x : 100;
        x = x > -100 ? x : -100;
        d[i] = (int8_t)x;
    }
    return 0;
}

// CHECK-LABEL: {{^}}to_nearest:
// CHECK: vcvtn.s32.f32
// CHECK: letp
// CHECK: .size
LOOP(to_nearest, int16_t, float, 1) {
    for (int i = 0; i < n; i++)
        d[i] = lrintf(a[i] * 0.5f);
    return 0;
}

// CHECK-LABEL: {{^}}away_from_zero:
// CHECK: vcvta.s32.f32
// CHECK: letp
// CHECK: .size
LOOP(away_from_zero, int16_t, float, 1) {
    for (int i = 0; i < n; i++)
        d[i] = lroundf(a[i] * 0.5f);
    return 0;
}

// CHECK-LABEL: {{^}}blend_by_difference:
// CHECK: letp
// CHECK: .size
LOOP(blend_by_difference, uint8_t, uint8_t, 1) {
    uint8_t alpha = p;
    for (int i = 0; i < n; i++)
        d[i] = b[i] + ((a[i] - b[i]) * alpha >> 8);
    return 0;
}

// CHECK-LABEL: {{^}}narrow_zeros:
// CHECK: vclz.i16
// CHECK: .size
LOOP(narrow_zeros, uint16_t, uint16_t, 1) {
    for (int i = 0; i < n; i++)
        d[i] = a[i] >> (31 - __builtin_clz(b[i] | 4));
    return 0;
}

// CHECK-LABEL: {{^}}packed_bits:
// CHECK: vsli.8
// CHECK: letp
// CHECK: .size
LOOP(packed_bits, uint8_t, uint8_t, 8) {
    for (int i = 0; i < n; i++) {
        uint8_t bits = 0;
        for (int k = 0; k < 8; k++)
            bits |= (a[8 * i + k] > 127) << k;
        d[i] = bits;
    }
    return 0;
}
