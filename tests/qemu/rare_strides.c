// The stride of a rare access times the count may exceed all memory; the overlap test must not
// wrap.
// RUN: mcc run -O2 %s
#include "Inputs/expect.h"

enum { COUNT = 17, HUGE_STRIDE = 1 << 26 };

NOINLINE void known_stride(int *out, const int *in, const int *restrict wanted, int n) {
    for (int i = 0; i < n; i++)
        out[i] = wanted[i] ? in[-i * HUGE_STRIDE + HUGE_STRIDE] : 7;
}

NOINLINE void any_stride(int *out, const int *restrict wanted, int *rare, int stride, int n) {
    for (int i = 0; i < n; i++) {
        out[i] += 1;
        if (wanted[i])
            rare[i * stride] = 100;
    }
}

int main(void) {
    static int data[COUNT + 64], wanted[COUNT] = {0, 1};
    known_stride(data, data, wanted, COUNT);
    EXPECT(data[0] == 7 && data[1] == 7);
    data[2] = 0;
    wanted[0] = 1;
    wanted[1] = 0;
    any_stride(data, wanted, data + 2, HUGE_STRIDE, COUNT);
    EXPECT(data[2] == 101);
    return 0;
}
