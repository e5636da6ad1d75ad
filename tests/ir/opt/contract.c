// A product is fused into its sum only where contraction is allowed.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s
// RUN: mcc -O2 -ffp-contract=off --emit=ir %s | FileCheck %s --check-prefix=OFF
// CHECK: fma
// OFF: fmul
// OFF: fsub
float f(float a, float b, float c) {
    return c - a * b;
}
// CHECK-LABEL: @with_itself
// CHECK: fmul
// CHECK-NOT: fma
float with_itself(float a, float b) {
    float product = a * b;
    return -product - product;
}
