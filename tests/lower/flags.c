// Arithmetic carries the promises that C makes, and no others.
// RUN: mcc -O2 --passes= --emit=ir %s | FileCheck %s
// RUN: mcc -O2 --passes= --emit=ir -fwrapv -ffp-contract=off %s \
// RUN:   | FileCheck %s --check-prefix=PLAIN --implicit-check-not=nsw --implicit-check-not=contract
// PLAIN: func @integers

// CHECK-LABEL: func @integers
// CHECK: mul nsw
// CHECK: shl %
// CHECK: add %
int integers(int a, unsigned b) {
    return ((a * a) << 3) + b;
}

// CHECK-LABEL: func @pointers
// CHECK: mul nsw %{{[0-9]+}}, 8
// CHECK: ptr_add inbounds
// CHECK: ashr exact %{{[0-9]+}}, 3
int pointers(double *p, double *q, int i) {
    return p + i - q;
}

// CHECK-LABEL: func @floats
// CHECK: fmul contract
// CHECK: fadd contract
float floats(float a, float b) {
    return a * b + a;
}
