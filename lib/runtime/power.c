// __builtin_powi, by repeated squaring. These take floats by the multilib's calling convention.
#include "lib/runtime/helper.h"

#define DEFINE_POWER(name, Real)                                                                   \
    HELPER Real name(Real base, int exponent) {                                                    \
        unsigned left = exponent < 0 ? 0 - (unsigned)exponent : (unsigned)exponent;                \
        Real product = left & 1 ? base : 1;                                                        \
        for (left /= 2; left != 0; left /= 2) {                                                    \
            base *= base;                                                                          \
            if (left & 1)                                                                          \
                product *= base;                                                                   \
        }                                                                                          \
        return exponent < 0 ? 1 / product : product;                                               \
    }

DEFINE_POWER(__powisf2, float)
DEFINE_POWER(__powidf2, double)
