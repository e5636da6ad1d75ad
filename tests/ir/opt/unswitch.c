// An invariant test in a small loop is made once, in front of two loops.
// RUN: mcc -O2 -fno-tree-vectorize --emit=ir %s | FileCheck %s
// CHECK: icmp {{eq|ne}} %2, 0
// CHECK-NOT: %2
// CHECK-COUNT-2: loop.end
void f(int *p, int n, int mode, short *q) {
    for (int i = 0; i < n; i++) {
        if (mode)
            p[i] = i;
        else
            q[i] = 1;
    }
}
