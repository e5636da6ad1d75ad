// Arithmetic on constants. Integers are held in 64 bits and cut to their type after each step.
// Floats are worked in double and rounded once more; NaNs are made here, never by the host.
#include "cc/front/sema/arithmetic.h"

#include "cc/front/sema/elementary.h"
#include "cc/support/floats.h"

static unsigned width_of(const CType *type) {
    return ctype_underlying(type)->size * 8;
}

static uint64_t sign_bit(const CType *type) {
    return (uint64_t)1 << (width_of(type) - 1);
}

static bool is_negative(const CType *type, uint64_t bits) {
    return ctype_is_signed(type) && bits >> 63;
}

static const CType *part_type(const CType *type) {
    return type->kind == CTYPE_COMPLEX ? type->base : type;
}

static uint64_t infinity_bits(const CType *type) {
    unsigned width = width_of(type);
    uint64_t nan = float_default_nan(width);
    return nan & (nan - 1);
}

static uint64_t magnitude_bits(const CType *type, uint64_t bits) {
    return bits & ~sign_bit(type);
}

static bool is_nan(const CType *type, uint64_t bits) {
    return magnitude_bits(type, bits) > infinity_bits(type);
}

uint64_t arithmetic_wrap(const CType *type, uint64_t bits) {
    unsigned width = width_of(type);
    return ctype_is_signed(type) ? (uint64_t)sign_extend(bits, width) : bits & low_bits(width);
}

static double arithmetic_real(const CType *type, uint64_t bits) {
    return float_from_bits(bits, width_of(type));
}

bool arithmetic_is_true(const CType *type, const CConstant *value) {
    uint64_t bits = value->bits | value->imaginary;
    type = part_type(type);
    return (ctype_is_float(type) ? magnitude_bits(type, bits) : bits) != 0;
}

bool arithmetic_fits(const CType *from, uint64_t bits, const CType *to) {
    return arithmetic_wrap(to, bits) == bits && is_negative(from, bits) == is_negative(to, bits);
}

// Saturates, as GCC's folding and the machine's conversions do.
static FoldStatus float_to_integer(const CType *from, const CType *to, uint64_t *bits) {
    bool is_signed = ctype_is_signed(to);
    uint64_t largest = low_bits(width_of(to) - is_signed);
    if (is_nan(from, *bits)) {
        *bits = 0;
        return FOLD_OVERFLOW;
    }
    double value = arithmetic_real(from, *bits), limit = 2.0 * (double)((largest >> 1) + 1);
    if (value >= limit) {
        *bits = largest;
        return FOLD_OVERFLOW;
    }
    if (value < 0 && value + (is_signed ? limit : 0) <= -1) {
        *bits = is_signed ? ~largest : 0;
        return FOLD_OVERFLOW;
    }
    *bits = value < 0 ? 0 - (uint64_t)-value : (uint64_t)value;
    return FOLD_EXACT;
}

static FoldStatus convert_real(const CType *from, const CType *to, uint64_t *bits) {
    if (ctype_is_float(from) && !ctype_is_float(to))
        return float_to_integer(from, to, bits);
    if (from->kind == CTYPE_POINTER) // extended by its sign, as at run time
        *bits = (uint64_t)sign_extend(*bits, width_of(from));
    if (!ctype_is_float(to)) {
        *bits = arithmetic_wrap(to, *bits);
    } else if (!ctype_is_float(from)) {
        bool negative = is_negative(from, *bits);
        *bits = float_from_integer(negative ? 0 - *bits : *bits, negative, width_of(to));
    } else if (from->size != to->size) {
        *bits = float_to_bits(arithmetic_real(from, *bits), width_of(to));
    }
    return FOLD_EXACT;
}

FoldStatus arithmetic_convert(const CType *from, const CType *to, CConstant *value) {
    if (ctype_is_bool(to)) {
        *value = (CConstant){.bits = arithmetic_is_true(from, value)};
        return FOLD_EXACT;
    }
    if (to->kind == CTYPE_COMPLEX)
        convert_real(part_type(from), to->base, &value->imaginary);
    else
        value->imaginary = 0;
    return convert_real(part_type(from), part_type(to), &value->bits);
}

static bool signed_product_overflows(const CType *type, uint64_t a, uint64_t b) {
    uint64_t x = a >> 63 ? 0 - a : a, y = b >> 63 ? 0 - b : b;
    uint64_t limit = sign_bit(type) - 1 + ((a ^ b) >> 63);
    return x != 0 && y > limit / x;
}

static uint64_t divide(ExprKind op, const CType *type, uint64_t a, uint64_t b) {
    bool a_negative = is_negative(type, a), b_negative = is_negative(type, b);
    uint64_t x = a_negative ? 0 - a : a, y = b_negative ? 0 - b : b;
    if (op == EXPR_REM)
        return a_negative ? 0 - x % y : x % y;
    return a_negative != b_negative ? 0 - x / y : x / y;
}

static FoldStatus shift(ExprKind op, const CType *type, uint64_t *a, uint64_t count) {
    uint64_t fill = op == EXPR_SHR && is_negative(type, *a) ? UINT64_MAX : 0;
    if (count >= width_of(type)) {
        *a = fill;
        return count >> 63 ? FOLD_NONE : FOLD_BAD_SHIFT;
    }
    *a = op == EXPR_SHL ? arithmetic_wrap(type, *a << count) : ((*a ^ fill) >> count) ^ fill;
    return FOLD_EXACT;
}

static FoldStatus apply_integer(ExprKind op, const CType *type, uint64_t *a, uint64_t b) {
    uint64_t x = *a, result;
    bool overflows = false;
    switch (op) {
    case EXPR_ADD:
        result = x + b;
        overflows = (~(x ^ b) & (x ^ result) & sign_bit(type)) != 0;
        break;
    case EXPR_SUB:
        result = x - b;
        overflows = ((x ^ b) & (x ^ result) & sign_bit(type)) != 0;
        break;
    case EXPR_MUL:
        result = x * b;
        overflows = signed_product_overflows(type, x, b);
        break;
    case EXPR_DIV:
    case EXPR_REM:
        if (b == 0)
            return FOLD_NONE;
        result = divide(op, type, x, b);
        overflows = op == EXPR_DIV && b == UINT64_MAX && x == 0 - sign_bit(type);
        break;
    case EXPR_BIT_AND: result = x & b; break;
    case EXPR_BIT_OR: result = x | b; break;
    case EXPR_BIT_XOR: result = x ^ b; break;
    default: return shift(op, type, a, b);
    }
    *a = arithmetic_wrap(type, result);
    return overflows && ctype_is_signed(type) ? FOLD_OVERFLOW : FOLD_EXACT;
}

static uint64_t round_result(const CType *type, double value) {
    uint64_t bits = float_to_bits(value, width_of(type));
    return is_nan(type, bits) ? float_default_nan(width_of(type)) : bits;
}

static uint64_t apply_float(ExprKind op, const CType *type, uint64_t a, uint64_t b) {
    if (is_nan(type, a) || is_nan(type, b))
        return (is_nan(type, a) ? a : b) | float_default_nan(width_of(type));
    double x = arithmetic_real(type, a), y = arithmetic_real(type, b);
    switch (op) {
    case EXPR_ADD: return round_result(type, x + y);
    case EXPR_SUB: return round_result(type, x - y);
    case EXPR_MUL: return round_result(type, x * y);
    default: return round_result(type, x / y);
    }
}

static FoldStatus apply_real(ExprKind op, const CType *type, uint64_t *a, uint64_t b) {
    if (!ctype_is_float(type))
        return apply_integer(op, type, a, b);
    *a = apply_float(op, type, *a, b);
    return FOLD_EXACT;
}

static FoldStatus negate(const CType *type, uint64_t *bits) {
    uint64_t old = *bits;
    if (ctype_is_float(type)) {
        *bits ^= sign_bit(type);
        return FOLD_EXACT;
    }
    *bits = 0;
    return apply_integer(EXPR_SUB, type, bits, old);
}

// a * b `op` c * d.
static uint64_t combine_products(const CType *type, uint64_t a, uint64_t b, ExprKind op, uint64_t c,
                                 uint64_t d) {
    apply_real(EXPR_MUL, type, &a, b);
    apply_real(EXPR_MUL, type, &c, d);
    apply_real(op, type, &a, c);
    return a;
}

static uint64_t integer_result(ExprKind op, const CType *type, uint64_t a, uint64_t b) {
    apply_integer(op, type, &a, b);
    return a;
}

static uint64_t integer_magnitude(const CType *type, uint64_t bits) {
    return is_negative(type, bits) ? 0 - bits : bits;
}

// Smith's method, which rounds as the code for a quotient of variables does.
static FoldStatus divide_complex_integers(const CType *part, CConstant *a, const CConstant *b) {
    bool swaps = integer_magnitude(part, b->bits) < integer_magnitude(part, b->imaginary);
    uint64_t large = swaps ? b->imaginary : b->bits, small = swaps ? b->bits : b->imaginary;
    uint64_t first = swaps ? a->imaginary : a->bits, second = swaps ? a->bits : a->imaginary;
    uint64_t ratio = integer_result(EXPR_DIV, part, small, large);
    uint64_t divisor = arithmetic_wrap(part, small * ratio + large);
    uint64_t imaginary = second - first * ratio;
    a->bits = arithmetic_wrap(part, second * ratio + first);
    a->imaginary = arithmetic_wrap(part, swaps ? 0 - imaginary : imaginary);
    apply_integer(EXPR_DIV, part, &a->imaginary, divisor);
    return apply_integer(EXPR_DIV, part, &a->bits, divisor);
}

static bool has_finite_parts(const CType *part, const CConstant *value) {
    return MAX(magnitude_bits(part, value->bits), magnitude_bits(part, value->imaginary)) <
           infinity_bits(part);
}

static FoldStatus apply_to_finite(ExprKind op, const CType *part, CConstant *a,
                                  const CConstant *b) {
    double x[] = {arithmetic_real(part, a->bits), arithmetic_real(part, a->imaginary)};
    double y[] = {arithmetic_real(part, b->bits), arithmetic_real(part, b->imaginary)};
    if (op == EXPR_DIV && y[0] == 0 && y[1] == 0)
        return FOLD_NONE;
    uint64_t result[2];
    elementary_complex(op, x, y, width_of(part), result);
    *a = (CConstant){.bits = result[0], .imaginary = result[1]};
    return FOLD_EXACT;
}

// Infinities and NaNs get the schoolbook formulas. Where those give two NaNs, Annex G wants more.
static FoldStatus multiply_or_divide(ExprKind op, const CType *part, CConstant *a,
                                     const CConstant *b) {
    bool is_float = ctype_is_float(part);
    if (is_float && has_finite_parts(part, a) && has_finite_parts(part, b))
        return apply_to_finite(op, part, a, b);
    if (!is_float && op == EXPR_DIV)
        return divide_complex_integers(part, a, b);
    uint64_t p = a->bits, q = a->imaginary, r = b->bits, s = b->imaginary;
    if (op == EXPR_MUL) {
        a->bits = combine_products(part, p, r, EXPR_SUB, q, s);
        a->imaginary = combine_products(part, p, s, EXPR_ADD, q, r);
    } else {
        uint64_t norm = combine_products(part, r, r, EXPR_ADD, s, s);
        if (norm >= infinity_bits(part) || !(norm & infinity_bits(part)))
            return FOLD_NONE;
        a->bits = combine_products(part, p, r, EXPR_ADD, q, s);
        a->imaginary = combine_products(part, q, r, EXPR_SUB, p, s);
        apply_real(EXPR_DIV, part, &a->bits, norm);
        apply_real(EXPR_DIV, part, &a->imaginary, norm);
    }
    return is_float && is_nan(part, a->bits) && is_nan(part, a->imaginary) ? FOLD_NONE : FOLD_EXACT;
}

static FoldStatus apply_complex(const Expr *expr, CConstant *a, const CConstant *b) {
    const CType *part = expr->type->base;
    ExprKind op = expr->kind;
    if (op == EXPR_NEG)
        negate(part, &a->bits);
    if (op == EXPR_NEG || op == EXPR_BIT_NOT)
        return negate(part, &a->imaginary);
    bool a_is_real = expr->a->type->kind != CTYPE_COMPLEX;
    bool b_is_real = expr->b->type->kind != CTYPE_COMPLEX;
    if (op == EXPR_ADD || op == EXPR_SUB) {
        if (a_is_real)
            a->imaginary = b->imaginary ^ (op == EXPR_SUB ? sign_bit(part) : 0);
        else if (!b_is_real)
            apply_real(op, part, &a->imaginary, b->imaginary);
    } else if (b_is_real) {
        apply_real(op, part, &a->imaginary, b->bits);
    } else if (a_is_real && op == EXPR_MUL) {
        a->imaginary = apply_float(op, part, a->bits, b->imaginary);
    } else {
        return multiply_or_divide(op, part, a, b);
    }
    return apply_real(op, part, &a->bits, b->bits);
}

static bool compare(ExprKind op, const CType *type, uint64_t a, uint64_t b) {
    bool less = ctype_is_signed(type) ? (int64_t)a < (int64_t)b : a < b, equal = a == b;
    if (ctype_is_float(type)) {
        if (is_nan(type, a) || is_nan(type, b))
            return op == EXPR_NE;
        less = arithmetic_real(type, a) < arithmetic_real(type, b);
        equal = arithmetic_real(type, a) == arithmetic_real(type, b);
    }
    switch (op) {
    case EXPR_EQ: return equal;
    case EXPR_NE: return !equal;
    case EXPR_LT: return less;
    case EXPR_LE: return less || equal;
    case EXPR_GT: return !less && !equal;
    default: return !less;
    }
}

FoldStatus arithmetic_apply(const Expr *expr, CConstant *a, const CConstant *b) {
    const CType *operand = expr->a->type;
    if (expr->kind == EXPR_NOT) {
        *a = (CConstant){.bits = !arithmetic_is_true(operand, a)};
    } else if (expr->kind >= EXPR_EQ) {
        bool result = compare(expr->kind, part_type(operand), a->bits, b->bits);
        if (operand->kind == CTYPE_COMPLEX &&
            compare(EXPR_NE, operand->base, a->imaginary, b->imaginary))
            result = expr->kind == EXPR_NE;
        *a = (CConstant){.bits = result};
    } else if (expr->type->kind == CTYPE_COMPLEX) {
        return apply_complex(expr, a, b);
    } else if (expr->kind == EXPR_NEG) {
        return negate(expr->type, &a->bits);
    } else if (expr->kind == EXPR_BIT_NOT) {
        a->bits = arithmetic_wrap(expr->type, ~a->bits);
    } else {
        return apply_real(expr->kind, expr->type, &a->bits, b->bits);
    }
    return FOLD_EXACT;
}

static uint64_t swap_bytes(uint64_t bits, unsigned width) {
    uint64_t swapped = 0;
    for (unsigned at = 0; at < width; at += 8)
        swapped = swapped << 8 | (bits >> at & 0xff);
    return swapped;
}

static bool integer_builtin(Builtin builtin, const CType *type, uint64_t *bits) {
    unsigned width = width_of(type);
    uint64_t x = *bits & low_bits(width);
    switch (builtin) {
    case BUILTIN_CLZ: *bits = width - bit_length(x); return true;
    case BUILTIN_CTZ: *bits = MIN(trailing_zeros(x), width); return true;
    case BUILTIN_CLRSB: *bits = width - 1 - bit_length(*bits >> 63 ? ~*bits : *bits); return true;
    case BUILTIN_FFS: *bits = x ? trailing_zeros(x) + 1 : 0; return true;
    case BUILTIN_POPCOUNT: *bits = count_ones(x); return true;
    case BUILTIN_PARITY: *bits = count_ones(x) & 1; return true;
    case BUILTIN_BSWAP: *bits = swap_bytes(x, width); return true;
    case BUILTIN_ABS: *bits = arithmetic_wrap(type, *bits >> 63 ? 0 - *bits : *bits); return true;
    case BUILTIN_EXPECT: return true;
    default: return false;
    }
}

// A result that overflows or underflows is left to the library, which may set `errno`.
static bool elementary_builtin(Builtin builtin, const CType *type, uint64_t *a, uint64_t b) {
    double result;
    if (!elementary_evaluate(builtin, arithmetic_real(type, *a), arithmetic_real(type, b), &result))
        return false;
    *a = round_result(type, result);
    uint64_t exponent = *a & infinity_bits(type);
    return exponent != infinity_bits(type) && (exponent != 0 || result == 0);
}

static bool float_builtin(Builtin builtin, const CType *type, uint64_t *a, uint64_t b) {
    uint64_t magnitude = magnitude_bits(type, *a), infinity = infinity_bits(type);
    bool negative = magnitude != *a, unordered = is_nan(type, *a) || is_nan(type, b);
    switch (builtin) {
    case BUILTIN_ISNAN:
    case BUILTIN_ISUNORDERED: *a = unordered; return true;
    case BUILTIN_ISINF_SIGN:
        *a = magnitude != infinity ? 0 : negative ? UINT64_MAX : 1;
        return true;
    case BUILTIN_ISFINITE: *a = magnitude < infinity; return true;
    case BUILTIN_ISNORMAL: *a = magnitude < infinity && (magnitude & infinity) != 0; return true;
    case BUILTIN_SIGNBIT: *a = negative; return true;
    case BUILTIN_ISLESSGREATER: *a = !unordered && compare(EXPR_NE, type, *a, b); return true;
    case BUILTIN_FABS: *a = magnitude; return true;
    case BUILTIN_COPYSIGN: *a = magnitude | (b & sign_bit(type)); return true;
    default: return elementary_builtin(builtin, type, a, b);
    }
}

bool arithmetic_builtin(const Expr *call, CConstant *a, const CConstant *b) {
    const CType *type = call->call->args[0]->type;
    if (ctype_is_float(type))
        return float_builtin(call->call->builtin, type, &a->bits, b->bits);
    return ctype_is_integer(type) && integer_builtin(call->call->builtin, type, &a->bits);
}
