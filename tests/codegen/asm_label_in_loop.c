// A loop whose assembly defines a symbol is not unrolled, since the copies would clash.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// CHECK: again:
// CHECK-NOT: again:
int thrice(int x) {
    for (int i = 0; i < 3; i++)
        __asm__ volatile("again: adds %0, #1" : "+r"(x)::"cc");
    return x;
}
