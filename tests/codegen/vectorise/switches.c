// A small switch is a chain of conditions, unless it can end the loop.
// RUN: mcc --explain -c -o %t.o %s 2>&1 | FileCheck %s
// RUN: mcc run -O0 %s -lm > %t
// RUN: mcc run -O2 -mcheck-alignment %s -lm | diff %t -
#include "../../random/Inputs/loop_cases.h"

LOOP(by_element, int8_t, int8_t, 1) {
    int escapes = 0;
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: vectorised
    for (int i = 0; i < n; i++) {
        switch (a[i]) {
        case -128: escapes++; // fall through
        case -1: d[i] = b[i]; break;
        case 0: continue;
        case 127: d[i] = 3; break;
        default: d[i] = (int8_t)(a[i] >> 1);
        }
    }
    return (uint64_t)escapes;
}

LOOP(by_mode, uint8_t, uint8_t, 1) {
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: vectorised
    for (int i = 0; i < n; i++) {
        switch (p & 3) {
        case 0: d[i] = (uint8_t)(a[i] + 1); break;
        case 1: d[i] = a[i] >> 1; break;
        case 2: d[i] = (uint8_t)~a[i]; break;
        default: d[i] = 0;
        }
    }
    return 0;
}

LOOP(leaves, int16_t, int16_t, 1) {
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: not vectorised: it can end from within a switch
    for (int i = 0; i < 96; i++) {
        switch (haystack[i] ^ p) {
        case 0: return (uint64_t)i;
        case 1: d[0] = 1; break;
        case 2: e[0] = 2; break;
        }
    }
    return 100;
}
