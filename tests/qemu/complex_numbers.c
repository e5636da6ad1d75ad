// Complex arithmetic gives GCC's results, infinities included.
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
#include "Inputs/expect.h"

#define PARTS(z, re, im) (__real__(z) == (re) && __imag__(z) == (im))

NOINLINE static _Complex float product(_Complex float x, _Complex float y) {
    return x * y;
}

NOINLINE static _Complex double quotient(_Complex double x, _Complex double y) {
    return x / y;
}

NOINLINE static _Complex int whole_quotient(_Complex int x, _Complex int y) {
    return x / y;
}

NOINLINE static _Complex short pick(int which, _Complex short x, _Complex long long y) {
    return which ? x : (_Complex short)~y;
}

int main(void) {
    static volatile float three = 3, infinity = __builtin_inff();
    _Complex float z = __builtin_complex(three, 4.0F);
    EXPECT(PARTS(product(z, z), -7, 24) && PARTS(quotient(z * z, z), 3, 4));
    EXPECT(PARTS(2 - z, -1, -4) && PARTS(z / 2, 1.5, 2) && PARTS(25 / z, 3, -4));
    EXPECT(PARTS(-z, -3, -4) && z != ~z && z == z + 0 && (int)z == 3);
    z += 1;
    __imag__ z *= 2;
    EXPECT(PARTS(z, 4, 8) && z - 4 && !(z - z) && (_Bool)(z - 4));

    _Complex float huge = product(__builtin_complex(infinity, infinity), 1);
    EXPECT(__builtin_isinf(__real__ huge) && __builtin_isinf(__imag__ huge));

    // The imaginary part passes through 2^-1100 unless the operands are scaled.
    static volatile _Complex double small = 0x1p-800, skewed = 0x1p-500 + 0x1p-800i;
    EXPECT(PARTS(small / skewed, 0x1p-300, -0x1p-600));

    EXPECT(PARTS(whole_quotient(20 + 30i, 2 + 5i), 6, -4));
    EXPECT(PARTS(whole_quotient(20 + 30i, 7 + 2i), 2, 4));
    EXPECT(PARTS(pick(1, 1 - 2i, 0), 1, -2) && PARTS(pick(0, 0, 3 + 4i), 3, -4));
    return 0;
}
