// A conversion or shift that is out of range folds to what the instruction would have given.
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
#include <limits.h>
#include <math.h>

#include "Inputs/expect.h"

static int to_int(float x) {
    return (int)x;
}

static unsigned to_unsigned(double x) {
    return (unsigned)x;
}

static int shift_down(int x, int count) {
    return x >> count;
}

int main(void) {
    EXPECT(to_int(1e20F) == INT_MAX && to_int(-INFINITY) == INT_MIN && to_int(NAN) == 0);
    EXPECT(to_unsigned(5e9) == UINT_MAX && to_unsigned(-3) == 0);
    EXPECT(shift_down(-5, 40) == -1 && shift_down(5, 40) == 0);
    return 0;
}
