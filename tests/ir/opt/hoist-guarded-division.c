// An invariant product leaves its loop, and an invariant division stays behind its guard.
// RUN: mcc -O1 --emit=ir %s | FileCheck %s
// CHECK: mul
// CHECK: b{{[0-9]+}}(%
// CHECK: load
// CHECK: branch
// CHECK: sdiv
void f(int *p, int n, int a, int b) {
    for (int i = 0; i < n; i++)
        if (p[i] > a * b)
            p[i] = a / b;
}
