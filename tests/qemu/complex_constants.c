// Products and quotients of complex constants don't overflow or underflow on the way.
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
#include "Inputs/expect.h"

#define PARTS(z, re, im) (__real__(z) == (re) && __imag__(z) == (im))
#define MAKE __builtin_complex

static _Complex float large = MAKE(0x1p100F, 0x1p100F) / MAKE(0x1p40F, 0x1p40F);
static _Complex float small = MAKE(0x1p-100F, 0.0F) / MAKE(0.0F, 0x1p-60F);
static _Complex float cancelled = MAKE(0x1p65F, 0x1p65F) * MAKE(0x1p63F, 0x1p63F);
static _Complex double huge = MAKE(0x1p1023, 0x1p1023) / MAKE(0x1p40, -0x1p40);
static _Complex double subnormal = MAKE(0x1p-1070, 0x1p-1073) / MAKE(0x1p-1074, 0.0);
static _Complex double lopsided = MAKE(0x1p1000, 0x1p-1000) * MAKE(1.0, 0.0);
static _Complex double inexact = MAKE(1.0, 2.0) / MAKE(3.0, 4.0);
static _Complex int whole = (7 + 3i) / (2 + 5i);

int main(void) {
    EXPECT(PARTS(large, 0x1p60F, 0));
    EXPECT(PARTS(small, 0, -0x1p-40F));
    EXPECT(PARTS(cancelled, 0, __builtin_inff()));
    EXPECT(PARTS(huge, 0, 0x1p983));
    EXPECT(PARTS(subnormal, 16, 2));
    EXPECT(PARTS(lopsided, 0x1p1000, 0x1p-1000));
    EXPECT(PARTS(inexact, 0.44, 0.08));
    volatile _Complex int dividend = 7 + 3i;
    EXPECT(PARTS(whole, 0, -1) && whole == dividend / (2 + 5i));
    return 0;
}
