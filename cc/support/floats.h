// The target's float formats as bit patterns: IEEE binary16, binary32 and binary64.
// A double holds any of them exactly, and has enough spare precision that one +, -, *, / or square
// root in double, rounded again to half or single, is correctly rounded.
#pragma once

#include "cc/support/base.h"

// `width` is 16, 32 or 64. A NaN keeps its sign and the top of its payload, and becomes quiet if
// the width changes. Rounding is to nearest, ties to even.
double float_from_bits(uint64_t bits, unsigned width);
uint64_t float_to_bits(double value, unsigned width);
// Converts an integer with one rounding, which a trip through double would not give.
uint64_t float_from_integer(uint64_t magnitude, bool negative, unsigned width);
// The float nearest to significand * 2^exponent. Stand in for any bits that were cut from the end
// of a full significand by setting its lowest.
uint64_t float_round(uint64_t significand, int exponent, bool negative, unsigned width);
// The positive quiet NaN with no payload, which is what the target's arithmetic creates.
uint64_t float_default_nan(unsigned width);
