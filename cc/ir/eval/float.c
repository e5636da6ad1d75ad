// Floating-point operations. The host's double does the basic ones (see cc/support/floats.h), but
// never sees a NaN, and its `fma` is not trusted to be fused.
#include "cc/ir/eval/float.h"

#include <math.h>

#include "cc/ir/eval/wide.h"
#include "cc/support/floats.h"

static uint64_t sign_bit(unsigned width) {
    return (uint64_t)1 << (width - 1);
}

static uint64_t quiet_bit(unsigned width) {
    return (uint64_t)1 << trailing_zeros(float_default_nan(width));
}

static bool is_nan(uint64_t bits, unsigned width) {
    return (bits & ~sign_bit(width)) > (float_default_nan(width) ^ quiet_bit(width));
}

static bool is_quiet_nan(uint64_t bits, unsigned width) {
    return is_nan(bits, width) && (bits & quiet_bit(width));
}

// FPProcessNaNs in the Arm manual. Zero if no operand is a NaN.
static uint64_t pick_nan(const uint64_t *args, unsigned count, unsigned width) {
    for (unsigned i = 0; i < count; i++)
        if (is_nan(args[i], width) && !is_quiet_nan(args[i], width))
            return args[i] | quiet_bit(width);
    for (unsigned i = 0; i < count; i++)
        if (is_nan(args[i], width))
            return args[i];
    return 0;
}

static uint64_t rounded(double value, unsigned width) {
    return isnan(value) ? float_default_nan(width) : float_to_bits(value, width);
}

// A finite number other than zero: significand * 2^exponent.
typedef struct {
    Wide significand;
    int exponent;
    bool negative;
} Exact;

static Exact exact_of(double value) {
    int exponent;
    double fraction = frexp(fabs(value), &exponent);
    return (Exact){wide_unsigned((uint64_t)ldexp(fraction, 53)), exponent - 53, value < 0};
}

// Leaves room for a carry and a sign above the significand.
static Exact normalised(Exact x) {
    unsigned shift = 126 - wide_length(x.significand);
    return (Exact){wide_shl(x.significand, shift), x.exponent - (int)shift, x.negative};
}

// Any set bit that falls off the end is remembered in the lowest.
static Wide shift_sticky(Wide x, unsigned count) {
    count = MIN(count, 127);
    Wide kept = wide_shr(x, count);
    kept.low |= !wide_equal(wide_shl(kept, count), x);
    return kept;
}

static uint64_t round_sum(Exact a, Exact b, unsigned width) {
    Exact large = a.exponent >= b.exponent ? a : b, small = a.exponent >= b.exponent ? b : a;
    Wide aligned = shift_sticky(small.significand, (unsigned)(large.exponent - small.exponent));
    bool cancels = large.negative != small.negative;
    Wide sum = (cancels ? wide_sub : wide_add)(large.significand, aligned);
    Wide magnitude = wide_abs(sum);
    unsigned length = wide_length(magnitude), excess = MAX(length, 64) - 64;
    return float_round(shift_sticky(magnitude, excess).low, large.exponent + (int)excess,
                       length != 0 && large.negative != wide_is_negative(sum), width);
}

static uint64_t fused_multiply_add(const uint64_t *args, unsigned width) {
    double a = float_from_bits(args[0], width), b = float_from_bits(args[1], width);
    double c = float_from_bits(args[2], width);
    bool is_invalid = (isinf(a) && b == 0) || (a == 0 && isinf(b));
    if (is_invalid && is_quiet_nan(args[2], width))
        return float_default_nan(width);
    uint64_t nan = pick_nan((uint64_t[]){args[2], args[0], args[1]}, 3, width);
    if (nan)
        return nan;
    if (isinf(a) || isinf(b) || a == 0 || b == 0)
        return rounded(a * b + c, width);
    if (isinf(c))
        return args[2];
    if (c == 0)
        return rounded(a * b, width);
    Exact x = exact_of(a), y = exact_of(b);
    Exact product = {wide_mul(x.significand, y.significand), x.exponent + y.exponent,
                     x.negative != y.negative};
    return round_sum(normalised(product), normalised(exact_of(c)), width);
}

static uint64_t extreme(bool is_min, uint64_t a, uint64_t b, unsigned width) {
    if (is_quiet_nan(a, width) && !is_nan(b, width))
        return b;
    if (is_quiet_nan(b, width) && !is_nan(a, width))
        return a;
    switch (eval_float_order(width, a, b)) {
    case WHEN_LESS: return is_min ? a : b;
    case WHEN_GREATER: return is_min ? b : a;
    case WHEN_EQUAL: return is_min ? a | b : a & b; // only zeros can differ, in their signs
    default: return pick_nan((uint64_t[]){a, b}, 2, width);
    }
}

static double calculate(Op op, double a, double b) {
    switch (op) {
    case OP_FADD: return a + b;
    case OP_FSUB: return a - b;
    case OP_FMUL: return a * b;
    case OP_FDIV: return a / b;
    case OP_FSQRT: return a < 0 ? NAN : sqrt(a);
    case OP_FFLOOR: return floor(a);
    case OP_FCEIL: return ceil(a);
    case OP_FCHOP: return trunc(a);
    case OP_FROUND: return round(a);
    case OP_FNEAREST: return fabs(a - trunc(a)) == 0.5 ? 2 * round(a / 2) : round(a);
    default: UNREACHABLE();
    }
}

uint64_t eval_float(Op op, unsigned width, const uint64_t *args) {
    switch (op) {
    case OP_FNEG: return args[0] ^ sign_bit(width);
    case OP_FABS: return args[0] & ~sign_bit(width);
    case OP_FMA: return fused_multiply_add(args, width);
    case OP_FMIN:
    case OP_FMAX: return extreme(op == OP_FMIN, args[0], args[1], width);
    default: break;
    }
    unsigned count = (unsigned)op_table[op].arg_count;
    uint64_t nan = pick_nan(args, count, width);
    if (nan)
        return nan;
    double a = float_from_bits(args[0], width), b = float_from_bits(args[count - 1], width);
    return rounded(calculate(op, a, b), width);
}

bool eval_float_to_int(uint64_t bits, unsigned width, unsigned to_width, bool is_signed,
                       uint64_t *result) {
    double whole = trunc(float_from_bits(bits, width));
    double limit = ldexp(1, (int)to_width - is_signed);
    if (!(whole >= (is_signed ? -limit : 0) && whole < limit)) {
        uint64_t greatest = low_bits(to_width - is_signed);
        *result = whole > 0 ? greatest : whole < 0 && is_signed ? ~greatest : 0;
        return false;
    }
    *result = whole < 0 ? 0 - (uint64_t)-whole : (uint64_t)whole;
    return true;
}

unsigned eval_float_order(unsigned width, uint64_t a, uint64_t b) {
    if (is_nan(a, width) || is_nan(b, width))
        return WHEN_UNORDERED;
    double x = float_from_bits(a, width), y = float_from_bits(b, width);
    return x < y ? WHEN_LESS : x > y ? WHEN_GREATER : WHEN_EQUAL;
}
