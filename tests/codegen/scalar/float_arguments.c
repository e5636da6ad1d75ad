// An accumulator that arrives in the last argument costs one move, not a rotation of three.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// CHECK:      vfma.f32 s2, s0, s1
// CHECK-NEXT: vmov.f32 s0, s2
// CHECK-NEXT: bx lr
float multiply_add(float a, float b, float c) {
    return a * b + c;
}
