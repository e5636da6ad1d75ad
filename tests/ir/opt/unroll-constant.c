// A short loop over a local array unrolls, and the array dissolves.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s --implicit-check-not=branch --implicit-check-not=slot
// CHECK: shl {{.*}}%0, 1
// CHECK-NEXT: add {{.*}}%0,
int f(int x) {
    int terms[3], sum = 0;
    for (int i = 0; i < 3; i++)
        terms[i] = x * i;
    for (int i = 0; i < 3; i++)
        sum += terms[i];
    return sum;
}
