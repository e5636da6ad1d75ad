// A loop that walks down through memory runs upwards, but only if the order of its rounds is free.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// RUN: mcc run -O0 %s -lm > %t
// RUN: mcc run -O2 -mcheck-alignment %s -lm | diff %t -
#include "../../random/Inputs/loop_cases.h"

// CHECK-LABEL: {{^}}in_place:
// CHECK: vstrh.16 {{[^,]*}}, [{{r[0-9]+}}], #16
// CHECK: .size
LOOP(in_place, int16_t, int16_t, 1) {
    int i = n - 1;
    for (; i >= 0; i--)
        d[i] = d[i] * 3 + i;
    return i;
}

// CHECK-LABEL: {{^}}total:
// CHECK: vldrb.{{u?8}} {{[^,]*}}, [{{r[0-9]+}}], #16
// CHECK: .size
LOOP(total, uint8_t, uint8_t, 1) {
    uint32_t sum = 0;
    for (int i = n - 1; i >= 0; i--)
        sum += a[i];
    return sum;
}

LOOP(from_below, int16_t, int16_t, 1) {
    for (int i = n - 1; i > 0; i--)
        d[i] += d[i - 1];
    return 0;
}

LOOP(may_overlap, int16_t, int16_t, 1) {
    for (int i = n - 1; i >= 0; i--)
        d[i] = a[i] + 1;
    return 0;
}

LOOP(carried_down, int32_t, int32_t, 1) {
    int32_t above = 7;
    for (int i = n - 1; i >= 0; i--) {
        int32_t here = d[i];
        d[i] = here ^ above;
        above = here;
    }
    return 0;
}

LOOP(lowest_match, int8_t, int8_t, 1) {
    int found = -1;
    for (int i = n - 1; i >= 0; i--)
        if (a[i] > 40)
            found = i;
    return found;
}

LOOP(last_value, int16_t, int16_t, 1) {
    int16_t last = 0;
    for (int i = n - 1; i >= 0; i--)
        d[i] = last = d[i] ^ 5;
    return last;
}
