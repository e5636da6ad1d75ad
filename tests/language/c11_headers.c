// What C11 added to <complex.h> and <uchar.h> is there, whatever newlib's age.
// RUN: mcc -std=c11 -pedantic-errors -Wall -Werror -fsyntax-only %s
#include <complex.h>
#include <uchar.h>

const double complex corner = CMPLX(1, 2);
const float complex turn = CMPLXF(0, 1);
const char16_t *narrow = u"a";
const char32_t *wide = U"a";
_Static_assert(sizeof CMPLXF(0, 1) == 8 && sizeof CMPLXL(0, 1) == 16, "each has its own type");
