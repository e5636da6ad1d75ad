// <math.h> on constants, with no use of the host's library, so that every host gets the same bits.
#pragma once

#include "cc/front/tree.h"

// The function of one or two finite arguments, rounded to double. False if it is not one of those
// known here, or an argument is outside its domain or so extreme that precision could be lost.
bool elementary_evaluate(Builtin function, double x, double y, double *result);

// The product or quotient of two finite complex numbers, each a real and an imaginary part, as the
// bits of two floats of `width`. No step on the way overflows or underflows. The divisor is not 0.
void elementary_complex(ExprKind op, const double x[2], const double y[2], unsigned width,
                        uint64_t result[2]);
