// A sum in memory is loaded before its loop and stored after it.
// RUN: mcc -O1 -fstrict-aliasing --emit=ir %s | FileCheck %s
// CHECK: load %0
// CHECK: [[LOOP:b[0-9]+]](%
// CHECK-NOT: store
// CHECK: branch {{.*}}[[LOOP]]
// CHECK: store %0
void f(int *sum, const short *x, int n) {
    for (int i = 0; i < n; i++)
        *sum += x[i];
}
