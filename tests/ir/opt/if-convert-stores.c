// Stores to one place on both sides of a branch become one store of a select.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s --implicit-check-not=branch --implicit-check-not="store %"
// CHECK: select
// CHECK: store %
void f(int *p, int i, int x, int y) {
    if (x & 4)
        p[i] = x;
    else
        p[i] = y;
}
