// Loops with two bounds, or with narrow counters that may wrap, are vectorised and end as they
// should.
// RUN: mcc --explain -c -o %t.o %s 2>&1 | FileCheck %s
// RUN: mcc run -O0 %s -lm > %t
// RUN: mcc run -O2 -mcheck-alignment %s -lm | diff %t -
#include <stdbool.h>

#include "../../random/Inputs/loop_cases.h"

LOOP(two_bounds, int16_t, int16_t, 1) {
    size_t i, room = (uint8_t)p % 60;
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: vectorised
    for (i = 0; i < (size_t)n && i < room; i++)
        d[i] = a[i] >> 1;
    return i;
}

LOOP(two_countdowns, uint8_t, uint8_t, 1) {
    uint32_t length = (uint32_t)n, room = (uint32_t)p;
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: vectorised
    while (length-- && room--)
        *d++ = *a++ >> 1;
    return (uint64_t)length << 32 | room;
}

// Where both bounds fall together, the first to be tested decides.
LOOP(which_bound, int16_t, int16_t, 1) {
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: vectorised
    for (int i = 0; i < n; i++) {
        if (i >= 16)
            return 1;
        d[i] = (int16_t)(a[i] + b[i]);
    }
    return 2;
}

LOOP(narrow_by_three, uint8_t, uint8_t, 3) {
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: vectorised
    for (uint16_t i = 0; i < 3 * n; i += 3)
        d[i / 3] = a[i + 1];
    return 0;
}

// This one goes round once before it meets its bound.
LOOP(narrow_comes_round, uint8_t, uint8_t, 0) {
    uint32_t total = 0;
    for (uint8_t i = 0; i != (uint8_t)p; i += 3)
        total += (uint32_t)haystack[i / 4] * i;
    return total;
}

LOOP(second_counter, int16_t, int16_t, 2) {
    uint16_t out = 0;
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: vectorised
    for (int i = 0; i < n; i++) {
        d[out++] = a[i];
        d[out++] = b[i];
    }
    return out;
}

LOOP(second_counter_wraps, int32_t, int32_t, 1) {
    int16_t level = (int16_t)(p & 1 ? INT16_MAX - (q & 127) : q);
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: vectorised
    for (int i = 0; i < n; i++) {
        d[i] = level++;
        e[i] = level++;
    }
    return (uint64_t)level;
}

LOOP(flag_set_twice, int16_t, int32_t, 1) {
    bool clipped = false;
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: vectorised
    for (int i = 0; i < n; i++) {
        int32_t x = a[i] >> (p & 31);
        if (x > INT16_MAX) {
            x = INT16_MAX;
            clipped = true;
        } else if (x < INT16_MIN) {
            x = INT16_MIN;
            clipped = true;
        }
        d[i] = (int16_t)x;
    }
    return clipped;
}

// One operation on exact operands rounds alike in either precision. A word is not exact in a float.
LOOP(scaled_in_double, float, int32_t, 1) {
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: vectorised
    for (int i = 0; i < n; i++)
        d[i] = (float)((int16_t)a[i] * 3.0);
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: not vectorised: it computes in double
    for (int i = 0; i < n; i++)
        e[i] = (float)(a[i] * 3.0);
    return 0;
}
