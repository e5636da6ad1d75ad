// Reductions ignore the lanes past the end, and give the scalar loop's answer.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// RUN: mcc run -O0 %s -lm > %t
// RUN: mcc run -O2 -mcheck-alignment %s -lm | diff %t -
#include "../../random/Inputs/loop_cases.h"

// CHECK-LABEL: {{^}}offset_dot:
// CHECK: vmladava.s8
// CHECK: letp
// CHECK: .size
LOOP(offset_dot, int8_t, int8_t, 1) {
    int sum = 0, offset = p % 200;
    for (int i = 0; i < n; i++)
        sum += (a[i] + offset) * b[i];
    return sum;
}

// CHECK-LABEL: {{^}}long_dot:
// CHECK: vmlaldava.s16
// CHECK: letp
// CHECK: .size
LOOP(long_dot, int16_t, int16_t, 1) {
    int64_t sum = p;
    while (n--)
        sum -= *a++ * *b++;
    return sum;
}

// CHECK-LABEL: {{^}}shifted_dot:
// CHECK: vaddlva
// CHECK: letp
// CHECK: .size
LOOP(shifted_dot, int32_t, int32_t, 1) {
    int64_t sum = 0;
    for (int i = 0; i < n; i++)
        sum += (int64_t)a[i] * b[i] >> 14;
    return sum;
}

// CHECK-LABEL: {{^}}differences:
// CHECK: vabd.u8
// CHECK: letp
// CHECK: .size
LOOP(differences, uint8_t, uint8_t, 1) {
    unsigned sum = 0;
    for (int i = 0; i < n; i++)
        if (a[i] > b[i])
            sum += a[i] - b[i];
        else
            sum += b[i] - a[i];
    return sum;
}

// CHECK-LABEL: {{^}}narrow_count:
// CHECK: vaddvat
// CHECK: letp
// CHECK: .size
LOOP(narrow_count, uint8_t, uint8_t, 1) {
    uint8_t count = 250;
    for (int i = 0; i < n; i++)
        if (a[i] >= 20 && a[i] <= 200)
            count++;
    return count;
}

// CHECK-LABEL: {{^}}in_memory:
// CHECK: vaddva
// CHECK: letp
// CHECK: .size
LOOP(in_memory, uint32_t, uint32_t, 1) {
    for (int i = 0; i < n; i++)
        *d += a[i];
    return 0;
}

// CHECK-LABEL: {{^}}both_extremes:
// CHECK: letp
// CHECK: vm{{..}}v.s16
// CHECK: .size
LOOP(both_extremes, int16_t, int16_t, 1) {
    int16_t low = a[0], high = a[0];
    for (int i = 0; i < n; i++)
        if (a[i] < low)
            low = a[i];
        else if (a[i] > high)
            high = a[i];
    return low * 40000 + high;
}

// CHECK-LABEL: {{^}}best_index:
// CHECK: vmin.u16
// CHECK: letp
// CHECK: .size
LOOP(best_index, uint16_t, uint16_t, 1) {
    int best = 0;
    for (int i = 1; i < n; i++)
        if (a[i] < a[best])
            best = i;
    return best;
}

// CHECK-LABEL: {{^}}last_best_index:
// CHECK: vmax.s8
// CHECK: letp
// CHECK: .size
LOOP(last_best_index, int8_t, int8_t, 1) {
    int8_t best = p;
    int at = -1;
    for (int i = 0; i < n; i++)
        if (a[i] >= best) {
            best = a[i];
            at = i;
        }
    return at;
}

// CHECK-LABEL: {{^}}float_extreme:
// CHECK: letp
// CHECK: .size
LOOP(float_extreme, float, float, 1) {
    float most = a[0] * 0;
    for (int i = 0; i < n; i++)
        if (a[i] * 0 > most)
            most = a[i] * 0;
    return signbit(most) != 0;
}

// CHECK-LABEL: {{^}}four_float_sums:
// CHECK: vfma.f32 q
// CHECK: letp
// CHECK: .size
LOOP(four_float_sums, float, float, 4) {
    float s0 = 0, s1 = 1, s2 = 0, s3 = 0;
    for (int i = 0; i < 4 * n; i += 4) {
        s0 += a[i] * b[i];
        s1 += a[i + 1] * b[i + 1];
        s2 += a[i + 2] * b[i + 2];
        s3 += a[i + 3] * b[i + 3];
    }
    return (int)(s0 + 2 * s1 + 3 * s2 + 5 * s3);
}

// CHECK-LABEL: {{^}}ordered_float_sum:
// CHECK-NOT: letp
// CHECK: .size
LOOP(ordered_float_sum, float, float, 1) {
    float sum = 0;
    for (int i = 0; i < n; i++)
        sum += a[i];
    return (int)sum;
}

// CHECK-LABEL: {{^}}last_value:
// CHECK: vshlc
// CHECK: letp
// CHECK: .size
LOOP(last_value, int16_t, int16_t, 1) {
    int16_t last = p;
    for (int i = 0; i < n; i++) {
        int16_t now = a[i];
        d[i] = now - last;
        last = now;
    }
    return last;
}

// CHECK-LABEL: {{^}}sums_totalled:
// CHECK-NOT: vmul
// CHECK: vmladava.s8
// CHECK-NOT: vmla
// CHECK: letp
// CHECK: .size
LOOP(sums_totalled, int8_t, int8_t, 1) {
    int s0 = 0, s1 = 5, s2 = 0, s3 = 0, i = 0;
    for (; i + 4 <= n; i += 4) {
        s0 += a[i] * b[i];
        s1 += a[i + 1] * b[i + 1];
        s2 += a[i + 2] * b[i + 2];
        s3 += a[i + 3] * b[i + 3];
    }
    for (; i < n; i++)
        s0 += a[i] * b[i];
    return s0 + s1 + s2 + s3;
}

// CHECK-LABEL: {{^}}one_sum_dropped:
// CHECK: letp
// CHECK: .size
LOOP(one_sum_dropped, int16_t, int16_t, 2) {
    int left = 0, right = 0;
    for (int i = 0; i < n; i++) {
        left += a[2 * i];
        right += a[2 * i + 1];
    }
    if (p & 1) {
        *(volatile int16_t *)e = 1;
        left = 0;
    }
    return left + right;
}

// The terms have a sign and the maximum has none.
// CHECK-LABEL: {{^}}unsigned_peak:
// CHECK: vmax.s8
// CHECK: .size
LOOP(unsigned_peak, int8_t, int8_t, 1) {
    uint32_t peak = p;
    for (int i = 0; i < n; i++)
        peak = GREATER((int64_t)peak, a[i]);
    return peak;
}
