// Independent work fills the cycle after a load, but no load passes a store that may feed it.
// RUN: mcc -O2 -S -o - %s | FileCheck %s

// CHECK-LABEL: filled:
// CHECK: ldr
// CHECK-NEXT: eors
// CHECK-NEXT: lsls
int filled(const int *p, int a, int b) {
    int first = a ^ b;
    return (*p << a) / first;
}

// CHECK-LABEL: ordered:
// CHECK: str
// CHECK: ldr
int ordered(int *p, const int *q, int a, int b) {
    *p = a ^ b;
    return *q + 1;
}
