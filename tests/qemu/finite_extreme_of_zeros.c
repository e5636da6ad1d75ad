// With -ffinite-math-only alone, a minimum or maximum still has the right sign of zero.
// RUN: mcc run -O2 -ffinite-math-only %s
#include <math.h>

#include "Inputs/expect.h"

enum { COUNT = 20 };

NOINLINE float first_least(const float *x, int n) {
    float least = 0;
    for (int i = 0; i < n; i++)
        if (x[i] < least)
            least = x[i];
    return least;
}

NOINLINE float last_greatest(const float *x, int n) {
    float greatest = 0;
    for (int i = 0; i < n; i++)
        if (x[i] >= greatest)
            greatest = x[i];
    return greatest;
}

NOINLINE float peak(const float *x, int n, float greatest) {
    for (int i = 0; i < n; i++)
        if (fabsf(x[i]) > greatest)
            greatest = fabsf(x[i]);
    return greatest;
}

int main(void) {
    static float zeros[COUNT];
    for (int i = 0; i < COUNT; i++)
        zeros[i] = -0.0F;
    EXPECT(!signbit(first_least(zeros, COUNT)));
    EXPECT(signbit(last_greatest(zeros, COUNT)));
    EXPECT(signbit(peak(zeros, COUNT, -0.0F)));
    return 0;
}
