// A pointer is stepped on its own if writing it back would keep two accesses from being paired.
// The second pair of loads then hides the latency of the first.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// CHECK: ldrd
// CHECK-NEXT: ldrd
// CHECK-COUNT-2: strd
// CHECK: le lr
void running_total(unsigned *x, unsigned count) {
    unsigned total = 0;
    while (count--) {
        total += *x;
        *x++ = total;
    }
}
