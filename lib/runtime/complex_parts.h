// Complex multiplication for the includer's type `Real`, and what division shares with it.
// C17 G.5.1 wants an infinite operand to give an infinite result, even where the plain formula
// gives two NaNs. These helpers take floats by the multilib's calling convention.
#pragma once

#include "lib/runtime/helper.h"

typedef struct {
    Real re, im;
} Parts;

static inline Real infinity(void) {
    return (Real)__builtin_inff();
}

static inline bool is_infinite(Parts z) {
    return __builtin_isinf(z.re) || __builtin_isinf(z.im);
}

static inline bool is_all_nan(Parts z) {
    return __builtin_isnan(z.re) && __builtin_isnan(z.im);
}

static inline Real with_sign_of(Real size, Real x) {
    return __builtin_signbit(x) ? -size : size;
}

// For an infinity, a finite number in the same direction. Otherwise `z` with NaNs as zeros.
static inline Parts direction(Parts z) {
    if (is_infinite(z))
        return (Parts){with_sign_of(__builtin_isinf(z.re) ? 1 : 0, z.re),
                       with_sign_of(__builtin_isinf(z.im) ? 1 : 0, z.im)};
    return (Parts){__builtin_isnan(z.re) ? 0 : z.re, __builtin_isnan(z.im) ? 0 : z.im};
}

static inline Parts scaled(Parts z, Real factor) {
    return (Parts){z.re * factor, z.im * factor};
}

static inline Parts plain_product(Parts x, Parts y) {
    return (Parts){x.re * y.re - x.im * y.im, x.re * y.im + x.im * y.re};
}

static inline Parts product(Parts x, Parts y) {
    Parts z = plain_product(x, y);
    if (is_all_nan(z) && (is_infinite(x) || is_infinite(y) || is_infinite(scaled(x, y.re)) ||
                          is_infinite(scaled(x, y.im))))
        return scaled(plain_product(direction(x), direction(y)), infinity());
    return z;
}
