// What lies beyond an offset's reach in the frame is addressed through a register that is free, or
// else saved: never the one that holds the return address.
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
// RUN: mcc run -O2 -fno-omit-frame-pointer %s
#include "Inputs/expect.h"

// With r0 to r3 in use, this leaf keeps its return address in r12 while lr counts.
NOINLINE float spread(const float *in, int n, float *sums, float *copies) {
    volatile float near[400], far[600];
    near[0] = far[1] = *in;
    for (int i = 0; i < n; i++) {
        sums[i] = far[1] + in[i];
        copies[i] = far[1];
    }
    return (float)n;
}

// The arguments on the stack are further away still.
NOINLINE double weigh(int a, int b, int c, int d, long long e, int f) {
    volatile char near[5000];
    volatile double far[700];
    near[4999] = (char)a;
    far[699] = b;
    far[0] = c;
    return far[699] + far[0] + near[4999] + d + (int)(e >> 32) + f;
}

int main(void) {
    static float in[5] = {1, 2, 3, 4, 5}, sums[5], copies[5];
    EXPECT(spread(in, 5, sums, copies) == 5 && sums[4] == 6 && copies[4] == 1);
    EXPECT(weigh(1, 2, 4, 8, 16LL << 32, 32) == 63);
    return 0;
}
