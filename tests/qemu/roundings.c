// lrint, lround and rint are instructions, and settle ties as the library does.
// RUN: mcc run -O2 %s -lm
// RUN: mcc run -O2 -fno-builtin %s -lm
// RUN: mcc run -O2 -mfloat-abi=soft %s -lm
// RUN: mcc -O2 -S -o - %s | FileCheck %s --implicit-check-not=lrintf --implicit-check-not=lroundf
#include <math.h>

#include "Inputs/expect.h"

// CHECK-LABEL: to_even:
// CHECK: vrintx.f32
NOINLINE long to_even(float x) {
    return lrintf(x);
}

// CHECK-LABEL: away:
// CHECK: {{vrinta|vcvta}}
NOINLINE long away(float x) {
    return lroundf(x);
}

int main(void) {
    static const struct {
        float x;
        long even, away;
    } cases[] = {{0.5f, 0, 1},
                 {-0.5f, 0, -1},
                 {1.5f, 2, 2},
                 {2.5f, 2, 3},
                 {-2.5f, -2, -3},
                 {0.49999997f, 0, 0},
                 {8388607.5f, 8388608, 8388608},
                 {-2147483520.0f, -2147483520, -2147483520}};
    for (unsigned i = 0; i < sizeof cases / sizeof *cases; i++) {
        EXPECT(to_even(cases[i].x) == cases[i].even && away(cases[i].x) == cases[i].away);
        volatile double wide = cases[i].x;
        EXPECT(lrint(wide) == cases[i].even && lround(wide) == cases[i].away);
        EXPECT(rint(wide) == (double)cases[i].even);
    }
    EXPECT(lrintf(2.5f) == 2 && lroundf(2.5f) == 3 && signbit(rintf(-0.25f)));
    return 0;
}
