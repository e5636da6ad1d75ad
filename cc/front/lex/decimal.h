// Correctly rounded conversion of decimal digits to a binary float, with no help from the host.
#pragma once

#include "cc/support/base.h"

// The float of `width` bits nearest to the digits from `text` to `end`, times 10^exponent.
// The text may hold one '.'; any other byte that is not a digit is skipped.
uint64_t decimal_to_float(const char *text, const char *end, int exponent, unsigned width);
