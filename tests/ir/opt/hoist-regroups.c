// Invariant terms of a sum are added once, before the loop.
// RUN: mcc -O1 --emit=ir %s | FileCheck %s
// CHECK: [[BOTH:%[0-9]+]]: i32 = add %1, %2
// CHECK: load
// CHECK-NEXT: add {{.*}}[[BOTH]]
// CHECK-NEXT: store
void f(int *p, int a, int b, int n) {
    for (int i = 0; i < n; i++)
        p[i] = p[i] + a + b;
}
