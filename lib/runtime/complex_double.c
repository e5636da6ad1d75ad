// Multiplication of double _Complex, and division at both precisions by Smith's method (CACM 5(8),
// algorithm 116), with the operands first scaled away from the ends of the range.
typedef double Real;
#include "lib/runtime/complex_parts.h"

static double _Complex as_complex(Parts parts) {
    union {
        Parts parts;
        double _Complex whole;
    } z = {parts};
    return z.whole;
}

HELPER double _Complex __muldc3(double a, double b, double c, double d) {
    return as_complex(product((Parts){a, b}, (Parts){c, d}));
}

static double size_of(double x) {
    return x < 0 ? -x : x;
}

// A power of two that makes `z` safe from overflow, and from the coarseness of subnormals.
// Whatever is less than `small` is raised.
static double safe_scale(Parts z, double small) {
    double size = size_of(z.re) + size_of(z.im);
    return size > 0x1p1023 ? 0.25 : size < small ? 0x1p500 : 1;
}

static Parts smith(Parts x, Parts y) {
    if (size_of(y.re) < size_of(y.im)) { // multiply both by -i
        x = (Parts){x.im, -x.re};
        y = (Parts){y.im, -y.re};
    }
    double ratio = y.im / y.re, divisor = y.re + y.im * ratio;
    // A ratio that underflows has lost what the other order of operations keeps.
    bool is_tiny = y.im != 0 && size_of(ratio) < 0x1p-1022;
    Parts cross = is_tiny ? scaled((Parts){x.re / y.re, x.im / y.re}, y.im) : scaled(x, ratio);
    return (Parts){(x.re + cross.im) / divisor, (x.im - cross.re) / divisor};
}

static bool is_finite(Parts z) {
    return __builtin_isfinite(z.re) && __builtin_isfinite(z.im);
}

static Parts quotient(Parts x, Parts y) {
    // The dividend is multiplied by a ratio that may be tiny, so it is raised the sooner.
    double x_scale = safe_scale(x, 1), y_scale = safe_scale(y, 0x1p-500);
    Parts z = scaled(smith(scaled(x, x_scale), scaled(y, y_scale)), y_scale / x_scale);
    if (!is_all_nan(z))
        return z;
    Parts conjugate = {y.re, -y.im};
    if (y.re == 0 && y.im == 0)
        return scaled(x, with_sign_of(infinity(), y.re));
    if (is_infinite(x) && is_finite(y))
        return scaled(plain_product(direction(x), conjugate), infinity());
    if (is_finite(x) && is_infinite(y))
        return scaled(plain_product(scaled(x, x_scale), direction(conjugate)), 0);
    return z;
}

HELPER double _Complex __divdc3(double a, double b, double c, double d) {
    return as_complex(quotient((Parts){a, b}, (Parts){c, d}));
}

HELPER float _Complex __divsc3(float a, float b, float c, float d) {
    return (float _Complex)as_complex(quotient((Parts){a, b}, (Parts){c, d}));
}
