// Soft-float comparisons, for the includer's WIDTH. Each gives 1 or 0.
#pragma once

#include "lib/runtime/format.h"

HELPER int AEABI(, cmpun)(Bits a, Bits b) {
    return is_nan(a) || is_nan(b);
}

HELPER int AEABI(, cmpeq)(Bits a, Bits b) {
    return a == b ? !is_nan(a) : magnitude(a | b) == 0;
}

// Bit patterns are in the numbers' order, unless one is negative: then they are in reverse.
HELPER int AEABI(, cmplt)(Bits a, Bits b) {
    if (is_nan(a) || is_nan(b) || magnitude(a | b) == 0)
        return 0;
    return (a | b) & SIGN ? a > b : a < b;
}

HELPER int AEABI(, cmple)(Bits a, Bits b) {
    if (is_nan(a) || is_nan(b))
        return 0;
    return magnitude(a | b) == 0 || ((a | b) & SIGN ? a >= b : a <= b);
}

HELPER int AEABI(, cmpgt)(Bits a, Bits b) {
    return AEABI(, cmplt)(b, a);
}

HELPER int AEABI(, cmpge)(Bits a, Bits b) {
    return AEABI(, cmple)(b, a);
}
