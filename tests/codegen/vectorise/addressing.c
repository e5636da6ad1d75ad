// Strides, records, nests and searches touch only what the scalar loop would.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// RUN: mcc run -O0 %s -lm > %t
// RUN: mcc run -O2 -mcheck-alignment %s -lm | diff %t -
#include "../../random/Inputs/loop_cases.h"

// CHECK-LABEL: {{^}}record_fields:
// CHECK: vldrh.u16 {{[^,]*}}, [{{r[0-9]+}}], #16
// CHECK: letp
// CHECK: .size
LOOP(record_fields, int16_t, int16_t, 2) {
    for (int i = 0; i < n; i++)
        d[i] = a[2 * i] - a[2 * i + 1];
    return 0;
}

// CHECK-LABEL: {{^}}reversal:
// CHECK: letp
// CHECK: .size
LOOP(reversal, int16_t, int16_t, 1) {
    for (int i = 0, j = n - 1; i < j; i++, j--) {
        int16_t kept = d[i];
        d[i] = d[j];
        d[j] = kept;
    }
    return 0;
}

// CHECK-LABEL: {{^}}shift_up:
// CHECK: vstrw.32 {{.*}}#-16
// CHECK: le lr
// CHECK: vctp.32
// CHECK: .size
LOOP(shift_up, int32_t, int32_t, 1) {
    for (int i = n - 1; i > 0; i--)
        d[i] = d[i - 1];
    return 0;
}

// CHECK-LABEL: {{^}}recurrence:
// CHECK-NOT: letp
// CHECK: .size
LOOP(recurrence, uint32_t, uint32_t, 1) {
    for (int i = 2; i < n; i++)
        d[i] = d[i - 1] * 3 + d[i - 2];
    return 0;
}

// CHECK-LABEL: {{^}}table:
// CHECK: vldrb.u8 {{[^,]*}}, [{{[a-z0-9]+}}, q
// CHECK: letp
// CHECK: .size
LOOP_WITH_SPARE(table, uint8_t, uint8_t, 1, 256) {
    for (int i = 0; i < n; i++)
        d[i] = a[b[i]];
    return 0;
}

// CHECK-LABEL: {{^}}complex_product:
// CHECK: vcmul.f32
// CHECK: vcmla.f32
// CHECK: letp
// CHECK: .size
LOOP(complex_product, float, float, 2) {
    for (int i = 0; i < 2 * n; i += 2) {
        float re = a[i] * b[i] + a[i + 1] * b[i + 1], im = a[i] * b[i + 1] - a[i + 1] * b[i];
        d[i] = re;
        d[i + 1] = im;
    }
    return 0;
}

// CHECK-LABEL: {{^}}rotation:
// CHECK: vcadd.f32
// CHECK: letp
// CHECK: .size
LOOP(rotation, float, float, 2) {
    for (int i = 0; i < 2 * n; i += 2) {
        float re = a[i] - b[i + 1], im = a[i + 1] + b[i];
        d[i] = re;
        d[i + 1] = im;
    }
    return 0;
}

// CHECK-LABEL: {{^}}shared_taps:
// CHECK: vmladava
// CHECK: vmladava
// CHECK: vmladava
// CHECK: vmladava
// CHECK: letp
// CHECK: .size
LOOP_WITH_SPARE(shared_taps, int16_t, int16_t, 1, 32) {
    for (int i = 0; i < n; i++) {
        uint32_t sum = 0;
        for (int k = 0; k < (p & 31); k++)
            sum += a[i + k] * b[k];
        d[i] = sum >> 15;
    }
    return 0;
}

// CHECK-LABEL: {{^}}ordered_taps:
// CHECK: vfma.f32 q
// CHECK: .size
LOOP_WITH_SPARE(ordered_taps, float, float, 1, 32) {
    for (int i = 0; i < n; i++) {
        d[i] = 0;
        for (int k = 0; k < (p & 31); k++)
            d[i] += a[i + k] * b[k];
    }
    return 0;
}

// CHECK-LABEL: {{^}}known_array:
// CHECK: vmrs
// CHECK: .size
LOOP(known_array, int16_t, int16_t, 1) {
    for (const int16_t *at = haystack; at < haystack + 96; at++)
        if (*at == (int16_t)p)
            return at - haystack;
    return 100;
}

// The count may go far beyond the array, if a match is sure to come first.
// CHECK-LABEL: {{^}}counted_table:
// CHECK: cmp {{.*}}#96
// CHECK: vmrs
// CHECK: .size
LOOP(counted_table, int16_t, int16_t, 1) {
    int count = p & 1 ? n : 5 * n, wanted = count > 96 ? haystack[95] : (int16_t)q;
    for (int i = 0; i < count; i++)
        if (haystack[i] == wanted)
            return i;
    return 1000;
}

LOOP(part_of_table, int16_t, int16_t, 1) {
    int from = p & 63, to = from + n, wanted = to > 96 ? haystack[95] : (int16_t)q;
    for (int i = from; i < to; i++)
        if (haystack[i] == wanted)
            return i;
    return 1000;
}

// CHECK-LABEL: {{^}}unknown_array:
// CHECK-NOT: vldr
// CHECK: .size
LOOP(unknown_array, int16_t, int16_t, 1) {
    for (int i = 0; i < n + 100; i++)
        if (i == n - 1 || a[i] == 0)
            return i;
    return 100;
}
