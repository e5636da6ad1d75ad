// Elementary functions by range reduction and power series, in pairs of doubles that carry about
// 100 bits (Dekker, "A Floating-Point Technique for Extending the Available Precision"). So results
// are correctly rounded, as GCC's are, unless they fall within about 2^-35 of an ulp from a tie.
// Square roots are always exact.
#include "cc/front/sema/elementary.h"

#include "cc/support/floats.h"

// The sum of the two, where `low` is less than an ulp of `high`.
typedef struct {
    double high, low;
} Wide;

enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023, SERIES_TERMS = 28 };

static const Wide one = {1, 0};
static const Wide ln2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
static const double half_pi[] = {0x1.921fb54442d18p0, 0x1.1a62633145c07p-54,
                                 -0x1.f1976b7ed8fbcp-110};

static Wide wide(double x) {
    return (Wide){x, 0};
}

static double absolute(double x) {
    return x < 0 ? -x : x;
}

static double power_of_two(int exponent) {
    return float_from_bits((uint64_t)(exponent + EXPONENT_BIAS) << FRACTION_BITS, 64);
}

// Of a positive normal number.
static int exponent_of(double x) {
    return (int)(float_to_bits(x, 64) >> FRACTION_BITS) - EXPONENT_BIAS;
}

static int nearest_int(double x) {
    return (int)(x < 0 ? x - 0.5 : x + 0.5);
}

static Wide exact_sum(double a, double b) {
    double sum = a + b, from_b = sum - a;
    return (Wide){sum, (a - (sum - from_b)) + (b - from_b)};
}

// Into two halves of 26 bits, whose products are exact.
static Wide split(double x) {
    double scaled = x * (0x1p27 + 1), excess = scaled - x, high = scaled - excess;
    return (Wide){high, x - high};
}

static Wide exact_product(double a, double b) {
    Wide x = split(a), y = split(b);
    double product = a * b;
    return (Wide){product,
                  x.high * y.high - product + x.high * y.low + x.low * y.high + x.low * y.low};
}

static Wide add(Wide a, Wide b) {
    Wide high = exact_sum(a.high, b.high), low = exact_sum(a.low, b.low);
    high = exact_sum(high.high, high.low + low.high);
    return exact_sum(high.high, high.low + low.low);
}

static Wide negate(Wide a) {
    return (Wide){-a.high, -a.low};
}

static Wide multiply(Wide a, Wide b) {
    Wide product = exact_product(a.high, b.high);
    double first = a.high * b.low, second = a.low * b.high;
    return exact_sum(product.high, product.low + (first + second));
}

static Wide divide(Wide a, Wide b) {
    Wide quotient = wide(0);
    for (unsigned step = 0; step < 3; step++) {
        Wide digit = wide(a.high / b.high);
        quotient = add(quotient, digit);
        a = add(a, negate(multiply(digit, b)));
    }
    return quotient;
}

// Digit by digit, to a few bits more than are kept.
static double square_root(double x) {
    enum { ROOT_BITS = 56 };
    int exponent = exponent_of(x), is_odd = exponent % 2 != 0;
    uint64_t significand = (float_to_bits(x, 64) & low_bits(FRACTION_BITS)) | (uint64_t)1
                                                                                  << FRACTION_BITS;
    uint64_t rest = significand << (62 - FRACTION_BITS + is_odd), root = 0, remainder = 0;
    for (unsigned i = 0; i < ROOT_BITS; i++, rest <<= 2) {
        uint64_t trial = root << 2 | 1;
        remainder = remainder << 2 | rest >> 62;
        root = root << 1 | (remainder >= trial);
        remainder -= root & 1 ? trial : 0;
    }
    uint64_t full = root << (64 - ROOT_BITS) | (remainder != 0);
    return float_from_bits(float_round(full, (exponent - is_odd) / 2 - 63, false, 64), 64);
}

static Wide wide_root(Wide x) {
    double root = square_root(x.high);
    Wide error = add(x, negate(exact_product(root, root)));
    return exact_sum(root, error.high / (2 * root));
}

// The sum of first * ratio^n / (order + n * stride)!, with the factorial counted from `order`.
static Wide factorial_series(Wide first, Wide ratio, unsigned order, unsigned stride) {
    Wide sum = first, term = first;
    for (; order < SERIES_TERMS; order += stride) {
        unsigned divisor = stride == 1 ? order + 1 : (order + 1) * (order + 2);
        term = divide(multiply(term, ratio), wide(divisor));
        sum = add(sum, term);
    }
    return sum;
}

// The sum of x * ratio^n / (2n + 1), for x of at most 0.2.
static Wide odd_series(Wide x, Wide ratio) {
    Wide sum = x;
    for (unsigned n = 1; n < SERIES_TERMS; n++) {
        x = multiply(x, ratio);
        sum = add(sum, divide(x, wide(2 * n + 1)));
    }
    return sum;
}

static bool exponential(Wide x, double *result) {
    if (absolute(x.high) > 600)
        return false;
    int twos = nearest_int(x.high / ln2.high);
    Wide rest = add(x, negate(multiply(wide(twos), ln2)));
    *result = factorial_series(one, rest, 0, 1).high * power_of_two(twos);
    return true;
}

static Wide logarithm(double x) {
    int twos = exponent_of(x * 4 / 3);
    double rest = x * power_of_two(-twos);
    Wide z = divide(exact_sum(rest, -1), exact_sum(rest, 1));
    return add(multiply(wide(twos), ln2), multiply(wide(2), odd_series(z, multiply(z, z))));
}

// Of x plus a number of quarter turns.
static Wide sine(double x, unsigned quarters) {
    int turns = nearest_int(x / half_pi[0]);
    Wide rest = wide(x);
    for (unsigned i = 0; i < COUNT_OF(half_pi); i++)
        rest = add(rest, exact_product(-turns, half_pi[i]));
    quarters += (unsigned)turns;
    Wide ratio = negate(multiply(rest, rest));
    Wide value =
        quarters & 1 ? factorial_series(one, ratio, 0, 2) : factorial_series(rest, ratio, 1, 2);
    return quarters & 2 ? negate(value) : value;
}

// The angle of the point (x, y), which is off the negative axis. It is halved four times first.
static Wide angle(Wide y, Wide x) {
    Wide turned = wide(0);
    if (x.high < 0) {
        turned = multiply((Wide){half_pi[0], half_pi[1]}, wide(y.high < 0 ? -2 : 2));
        x = negate(x);
        y = negate(y);
    }
    for (unsigned i = 0; i < 4; i++)
        x = add(x, wide_root(add(multiply(x, x), multiply(y, y))));
    Wide slope = divide(y, x);
    return add(turned, multiply(wide(16), odd_series(slope, negate(multiply(slope, slope)))));
}

// sqrt(1 - x^2).
static Wide other_side(double x) {
    return absolute(x) == 1 ? wide(0) : wide_root(multiply(exact_sum(1, x), exact_sum(1, -x)));
}

static double round_to_integer(Builtin function, double x) {
    if (absolute(x) >= 0x1p52)
        return x;
    double whole = (double)(int64_t)absolute(x), fraction = absolute(x) - whole;
    if (function == BUILTIN_ROUND
            ? fraction >= 0.5
            : fraction > 0 && function == (x < 0 ? BUILTIN_FLOOR : BUILTIN_CEIL))
        whole += 1;
    return x < 0 ? -whole : whole;
}

static bool power(double x, double y, double *result) {
    bool is_whole = absolute(y) < 0x1p52 && round_to_integer(BUILTIN_TRUNC, y) == y;
    if (x == 0 || (x < 0 && !is_whole) ||
        !exponential(multiply(wide(y), logarithm(absolute(x))), result))
        return false;
    if (x < 0 && (int64_t)y % 2 != 0)
        *result = -*result;
    return true;
}

static bool evaluate_circular(Builtin function, double x, double y, Wide *value) {
    bool is_reducible = absolute(x) < 0x1p16;
    if (function == BUILTIN_SIN && is_reducible)
        *value = sine(x, 0);
    else if (function == BUILTIN_COS && is_reducible)
        *value = sine(x, 1);
    else if (function == BUILTIN_TAN && is_reducible)
        *value = divide(sine(x, 0), sine(x, 1));
    else if (function == BUILTIN_ASIN && absolute(x) <= 1)
        *value = angle(wide(x), other_side(x));
    else if (function == BUILTIN_ACOS && absolute(x) <= 1)
        *value = angle(other_side(x), wide(x));
    else if (function == BUILTIN_ATAN || (function == BUILTIN_ATAN2 && x != 0))
        *value = angle(wide(x), wide(function == BUILTIN_ATAN ? 1 : y));
    else
        return false;
    return true;
}

static bool evaluate_logarithm(Builtin function, double x, double *result) {
    if (x <= 0)
        return false;
    Wide base = function == BUILTIN_LOG ? one : function == BUILTIN_LOG2 ? ln2 : logarithm(10);
    *result = divide(logarithm(x), base).high;
    return true;
}

static bool is_moderate(double x) {
    return x == 0 || (absolute(x) > 0x1p-200 && absolute(x) < 0x1p200);
}

bool elementary_evaluate(Builtin function, double x, double y, double *result) {
    Wide value;
    if (!is_moderate(x) || !is_moderate(y))
        return false;
    switch (function) {
    case BUILTIN_FLOOR:
    case BUILTIN_CEIL:
    case BUILTIN_TRUNC:
    case BUILTIN_ROUND: *result = x == 0 ? x : round_to_integer(function, x); return true;
    case BUILTIN_FMIN: *result = MIN(x, y); return x != 0 || y != 0;
    case BUILTIN_FMAX: *result = MAX(x, y); return x != 0 || y != 0;
    case BUILTIN_SQRT: *result = x > 0 ? square_root(x) : x; return x >= 0;
    case BUILTIN_EXP: return exponential(wide(x), result);
    case BUILTIN_EXP2: return power(2, x, result);
    case BUILTIN_POW: return power(x, y, result);
    case BUILTIN_LOG:
    case BUILTIN_LOG2:
    case BUILTIN_LOG10: return evaluate_logarithm(function, x, result);
    default:
        if (!evaluate_circular(function, x, y, &value))
            return false;
        *result = value.high == 0 && x == 0 ? x : value.high; // keeps the sign of a zero
        return true;
    }
}

// ---- Complex numbers ----

// fraction * 2^exponent, which has no limit to its range.
typedef struct {
    Wide fraction;
    int exponent;
} Scaled;

// With a fraction of moderate size.
static Scaled to_scaled(double x) {
    enum { STEP = 100 };
    int exponent = 0;
    for (; absolute(x) > power_of_two(STEP); exponent += STEP)
        x *= power_of_two(-STEP);
    for (; x != 0 && absolute(x) < 1; exponent -= STEP)
        x *= power_of_two(STEP);
    return (Scaled){wide(x), exponent};
}

static Scaled scaled_product(double a, double b) {
    Scaled x = to_scaled(a), y = to_scaled(b);
    return (Scaled){exact_product(x.fraction.high, y.fraction.high), x.exponent + y.exponent};
}

// a * b + c * d.
static Scaled sum_of_products(double a, double b, double c, double d) {
    enum { NEGLIGIBLE = 400 };
    Scaled x = scaled_product(a, b), y = scaled_product(c, d);
    if (x.fraction.high == 0 && y.fraction.high == 0)
        return (Scaled){wide(x.fraction.high + y.fraction.high), 0};
    if (x.fraction.high == 0 || y.fraction.high == 0)
        return x.fraction.high == 0 ? y : x;
    Scaled large = x.exponent < y.exponent ? y : x, small = x.exponent < y.exponent ? x : y;
    Wide factor = wide(power_of_two(MAX(small.exponent - large.exponent, -NEGLIGIBLE)));
    return (Scaled){add(large.fraction, multiply(small.fraction, factor)), large.exponent};
}

static uint64_t round_scaled(Scaled x, unsigned width) {
    enum { SPARE_BITS = 63 - FRACTION_BITS };
    double high = x.fraction.high, low = x.fraction.low;
    if (high == 0)
        return float_to_bits(high, width);
    uint64_t significand = float_to_bits(high, 64) << SPARE_BITS | (uint64_t)1 << 63;
    if (low != 0) // it decides a tie
        significand += (low < 0) == (high < 0) ? 1 : UINT64_MAX;
    return float_round(significand, x.exponent + exponent_of(absolute(high)) - 63, high < 0, width);
}

void elementary_complex(ExprKind op, const double x[2], const double y[2], unsigned width,
                        uint64_t result[2]) {
    double imaginary = op == EXPR_MUL ? y[1] : -y[1];
    Scaled parts[] = {sum_of_products(x[0], y[0], -x[1], imaginary),
                      sum_of_products(x[0], imaginary, x[1], y[0])};
    Scaled norm = sum_of_products(y[0], y[0], y[1], y[1]);
    for (unsigned i = 0; i < COUNT_OF(parts); i++) {
        if (op == EXPR_DIV && parts[i].fraction.high != 0)
            parts[i] = (Scaled){divide(parts[i].fraction, norm.fraction),
                                parts[i].exponent - norm.exponent};
        result[i] = round_scaled(parts[i], width);
    }
}
