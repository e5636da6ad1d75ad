// What may fault stays behind an inner loop that may stop the program, hang or start a device.
// RUN: mcc -O2 --interpret %s
// RUN: mcc -O2 --emit=ir %s | FileCheck %s
#include <stdlib.h>

#define KERNEL __attribute__((noipa))
// Too long a test for the loop to be rotated.
#define MIX(a) (a[0] * a[1] + a[2] * a[3] - (a[4] ^ a[5]) * a[6] + a[7] * a[8])

KERNEL void check(int divisor) {
    if (divisor == 0)
        exit(0);
}

KERNEL int after_a_call(const int *a, int n, int x, int divisor) {
    int sum = 0;
    do {
        for (; !(MIX(a) > 5); a++)
            check(divisor);
        sum += x / divisor;
    } while (--n);
    return sum;
}

volatile int power;

// CHECK-LABEL: func @after_a_volatile_store
// CHECK-NOT: f32 = load
// CHECK: branch
// CHECK: f32 = load
KERNEL int after_a_volatile_store(const int *a, int n, const float *p) {
    int sum = 0;
    do {
        for (; !(MIX(a) > 5); a++)
            power = 1;
        sum += *p;
    } while (--n);
    return sum;
}

// CHECK-LABEL: func @after_a_hang
// CHECK-NOT: sdiv
// CHECK: branch
// CHECK: sdiv
KERNEL int after_a_hang(int n, int x, int divisor) {
    int sum = 0;
    do {
        for (;;)
            if (divisor != 0)
                break;
        sum ^= x / divisor;
    } while (--n);
    return sum;
}

int main(void) {
    static const int a[16] = {1, 1, 1, 0, 9};
    after_a_call(a, 3, 5, 0);
    return 1;
}
