// A sum that also stands for one that may wrap loses its promise not to.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s --implicit-check-not=nsw
// CHECK: = add
// CHECK-NOT: = add
void both(int a, int b, int *exact, unsigned *wrapping) {
    *exact = a + b;
    *wrapping = (unsigned)a + (unsigned)b;
}
