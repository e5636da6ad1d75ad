// A search reads ahead only within the size that a declaration promises. Memory that faults lies
// beside each array that is passed.
// RUN: mcc --explain -c -o %t.o %s 2>&1 | FileCheck %s
// RUN: mcc -DELSEWHERE -c -o %t.data.o %s
// RUN: mcc run -O0 %s %t.data.o -lm > %t
// RUN: mcc run -O2 -mcheck-alignment %s %t.data.o -lm | diff %t -
#include <stdint.h>

#ifdef ELSEWHERE
const uint8_t sized[21] = {9, 8, 7, 6, 5, 4, 3, [17] = 1, [20] = 2};
#else
#include "../../random/Inputs/loop_cases.h"

#define KERNEL __attribute__((noipa))

extern const uint8_t sized[21];
extern const uint8_t missing[64] __attribute__((weak));

KERNEL int find_promised(const int16_t ids[static 21], int16_t id) {
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: vectorised
    for (int i = 0; i < 21; i++)
        if (ids[i] == id)
            return i;
    return -1;
}

// The count may pass the end, since there is always a match before it.
KERNEL int find_beyond(const int16_t ids[static 21], int from, int n, int16_t id) {
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: vectorised
    for (int i = from; i < n; i++)
        if (ids[i] == id)
            return i;
    return -1;
}

KERNEL int find_last(const int16_t ids[static 21], int16_t id) {
    for (int i = 20; i >= 0; i--)
        if (ids[i] == id)
            return i;
    return -1;
}

// Without `static`, the length says nothing.
KERNEL int find_unpromised(const int16_t ids[64], int16_t id) {
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} size of 'ids' is not known; '[static N]' on the parameter
    for (int i = 0; i < 64; i++)
        if (ids[i] == id)
            return i;
    return -1;
}

// The promise is of the pointer that was passed, and not of the variable.
KERNEL int find_in_either(const int16_t ids[static 21], const int16_t *one, int16_t id) {
    if (*one == id)
        ids = one;
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: not vectorised
    for (int i = 0; i < 21; i++)
        if (ids[i] == id)
            return i;
    return -1;
}

KERNEL int find_extern(uint8_t id) {
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: vectorised
    for (int i = 0; i < 21; i++)
        if (sized[i] == id)
            return i;
    return -1;
}

KERNEL int find_weak(int n, uint8_t id) {
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} size of 'missing' is not known{{$}}
    for (int i = 0; i < n; i++)
        if (missing[i] == id)
            return i;
    return -1;
}

LOOP_WITH_SPARE(promised, int16_t, int16_t, 0, 21) {
    int16_t id = n < 21 ? a[n] : (int16_t)p;
    d[0] = (int16_t)find_promised(a, id);
    d[1] = (int16_t)find_last(a, id);
    d[2] = (int16_t)find_beyond(b, n % 7, n, b[20]);
    d[3] = (int16_t)find_unpromised(b, b[n % 21]);
    d[4] = (int16_t)find_in_either(b, &b[20], b[20]);
    return 0;
}

LOOP(declared, uint8_t, uint8_t, 1) {
    return (uint64_t)(find_extern((uint8_t)(n % 11)) + find_weak(0, 0));
}
#endif
