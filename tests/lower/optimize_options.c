// The attribute and pragma `optimize` obey the options that a function's behaviour may rest on.
// RUN: mcc -O2 -ffast-math -S -o - %s | FileCheck %s

// CHECK-LABEL: wraps:
// CHECK: cmp
__attribute__((optimize("-fwrapv"))) int wraps(int x) {
    return x + 1 > x;
}

// CHECK-LABEL: puns:
// CHECK: ldr
__attribute__((optimize("O2,no-strict-aliasing"))) int puns(int *i, float *f) {
    *i = 1;
    *f = 0;
    return *i;
}

#pragma GCC push_options
#pragma GCC optimize("O0", "-ffp-contract=off")
// CHECK-LABEL: delay:
// CHECK: str
// CHECK: cmp
void delay(void) {
    for (int i = 0; i < 1000; i++)
        continue;
}

// CHECK-LABEL: unfused:
// CHECK-NOT: vfma
float unfused(float a, float b, float c) {
    return a * b + c;
}
#pragma GCC pop_options

// CHECK-LABEL: no_delay:
// CHECK-NOT: cmp
// CHECK: bx lr
void no_delay(void) {
    for (int i = 0; i < 1000; i++)
        continue;
}

// CHECK-LABEL: keeps_nan:
// CHECK: vfnms
__attribute__((optimize("no-fast-math"))) float keeps_nan(float x) {
    return x * 0 - x;
}
