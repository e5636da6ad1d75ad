// The arithmetic of ranges. Each operation works out whichever of the three views (signed bounds,
// unsigned bounds, known bits) it can, and `tighten` lets each view improve the others.
#include "cc/analysis/range.h"

static int64_t signed_max(unsigned width) {
    return (int64_t)(low_bits(width) >> 1);
}

static int64_t signed_min(unsigned width) {
    return -signed_max(width) - 1;
}

static int64_t shift_down(int64_t x, unsigned count) {
    return x < 0 ? ~(~x >> count) : x >> count;
}

Range range_full(unsigned width) {
    return (Range){signed_min(width), signed_max(width), 0, low_bits(width), 0, 0};
}

Range range_exactly(uint64_t bits, unsigned width) {
    bits &= low_bits(width);
    int64_t number = sign_extend(bits, width);
    return (Range){number, number, bits, bits, ~bits & low_bits(width), bits};
}

// An empty range describes only poison or dead code, of which anything may be said.
static Range tighten(Range r, unsigned width) {
    uint64_t all = low_bits(width), sign = all ^ all >> 1;
    r.zeros &= all;
    r.ones &= all;
    r.umin = MAX(r.umin, r.ones);
    r.umax = MIN(r.umax, all & ~r.zeros);
    if ((r.smin < 0) == (r.smax < 0)) {
        r.umin = MAX(r.umin, (uint64_t)r.smin & all);
        r.umax = MIN(r.umax, (uint64_t)r.smax & all);
    } else if (r.umin > (uint64_t)r.smax) {
        r.umin = MAX(r.umin, (uint64_t)r.smin & all);
    } else if (r.umax < ((uint64_t)r.smin & all)) {
        r.umax = MIN(r.umax, (uint64_t)r.smax);
    }
    if (!((r.umin ^ r.umax) & sign)) {
        r.smin = MAX(r.smin, sign_extend(r.umin, width));
        r.smax = MIN(r.smax, sign_extend(r.umax, width));
    }
    uint64_t common = all & ~low_bits(bit_length(r.umin ^ r.umax));
    r.zeros |= common & ~r.umin;
    r.ones |= common & r.umin;
    bool is_empty = r.umin > r.umax || r.smin > r.smax || (r.zeros & r.ones);
    return is_empty ? range_full(width) : r;
}

Range range_signed(int64_t min, int64_t max, unsigned width) {
    return tighten((Range){min, max, 0, low_bits(width), 0, 0}, width);
}

Range range_unsigned(uint64_t min, uint64_t max, unsigned width) {
    return tighten((Range){signed_min(width), signed_max(width), min, max, 0, 0}, width);
}

Range range_union(Range a, Range b) {
    return (Range){MIN(a.smin, b.smin), MAX(a.smax, b.smax), MIN(a.umin, b.umin),
                   MAX(a.umax, b.umax), a.zeros & b.zeros,   a.ones & b.ones};
}

Range range_intersect(Range a, Range b, unsigned width) {
    return tighten((Range){MAX(a.smin, b.smin), MIN(a.smax, b.smax), MAX(a.umin, b.umin),
                           MIN(a.umax, b.umax), a.zeros | b.zeros, a.ones | b.ones},
                   width);
}

// The bounds of an exact result, held at the type's limits, and whether they had to be.
typedef struct {
    int64_t smin, smax;
    uint64_t umin, umax;
    bool signed_wraps, unsigned_wraps;
} Bounds;

static int64_t held_sum(int64_t a, int64_t b, unsigned width, bool *wraps) {
    if (b > 0 ? a > signed_max(width) - b : a < signed_min(width) - b) {
        *wraps = true;
        return b > 0 ? signed_max(width) : signed_min(width);
    }
    return a + b;
}

static int64_t held_difference(int64_t a, int64_t b, unsigned width, bool *wraps) {
    if (b < 0 ? a > signed_max(width) + b : a < signed_min(width) + b) {
        *wraps = true;
        return b < 0 ? signed_max(width) : signed_min(width);
    }
    return a - b;
}

static uint64_t held_unsigned_product(uint64_t a, uint64_t b, uint64_t limit, bool *wraps) {
    bool is_small = (a | b) >> 32 == 0;
    if (is_small ? a * b > limit : b != 0 && a > limit / b) {
        *wraps = true;
        return limit;
    }
    return a * b;
}

static uint64_t magnitude(int64_t x) {
    return x < 0 ? 0 - (uint64_t)x : (uint64_t)x;
}

static int64_t held_product(int64_t a, int64_t b, unsigned width, bool *wraps) {
    bool negative = (a < 0) != (b < 0);
    uint64_t limit = (uint64_t)signed_max(width) + negative;
    uint64_t product = held_unsigned_product(magnitude(a), magnitude(b), limit, wraps);
    return (int64_t)(negative ? 0 - product : product);
}

static Bounds sum_bounds(const Range *a, const Range *b, unsigned width) {
    uint64_t all = low_bits(width);
    Bounds r = {.unsigned_wraps = a->umax > all - b->umax};
    r.smin = held_sum(a->smin, b->smin, width, &r.signed_wraps);
    r.smax = held_sum(a->smax, b->smax, width, &r.signed_wraps);
    r.umin = a->umin > all - b->umin ? all : a->umin + b->umin;
    r.umax = r.unsigned_wraps ? all : a->umax + b->umax;
    return r;
}

static Bounds difference_bounds(const Range *a, const Range *b, unsigned width) {
    Bounds r = {.unsigned_wraps = a->umin < b->umax};
    r.smin = held_difference(a->smin, b->smax, width, &r.signed_wraps);
    r.smax = held_difference(a->smax, b->smin, width, &r.signed_wraps);
    r.umin = r.unsigned_wraps ? 0 : a->umin - b->umax;
    r.umax = a->umax < b->umin ? 0 : a->umax - b->umin;
    return r;
}

static Bounds product_bounds(const Range *a, const Range *b, unsigned width) {
    Bounds r = {.smin = INT64_MAX, .smax = INT64_MIN};
    for (unsigned corner = 0; corner < 4; corner++) {
        int64_t product = held_product(corner & 1 ? a->smax : a->smin,
                                       corner & 2 ? b->smax : b->smin, width, &r.signed_wraps);
        r.smin = MIN(r.smin, product);
        r.smax = MAX(r.smax, product);
    }
    r.umin = held_unsigned_product(a->umin, b->umin, low_bits(width), &r.unsigned_wraps);
    r.umax = held_unsigned_product(a->umax, b->umax, low_bits(width), &r.unsigned_wraps);
    return r;
}

static Bounds shift_bounds(const Range *a, const Range *count, unsigned width) {
    if (count->umax + 1 >= width || count->umax >= width)
        return (Bounds){signed_min(width), signed_max(width), 0, low_bits(width), true, true};
    uint64_t least = (uint64_t)1 << count->umin, most = (uint64_t)1 << count->umax;
    return product_bounds(a, &(Range){(int64_t)least, (int64_t)most, least, most, 0, 0}, width);
}

static Bounds exact_bounds(Op op, const Range *a, const Range *b, unsigned width) {
    switch (op) {
    case OP_ADD: return sum_bounds(a, b, width);
    case OP_SUB: return difference_bounds(a, b, width);
    case OP_MUL: return product_bounds(a, b, width);
    default: return shift_bounds(a, b, width);
    }
}

unsigned range_no_wrap(Op op, Range a, Range b, unsigned width) {
    Bounds bounds = exact_bounds(op, &a, &b, width);
    return (bounds.signed_wraps ? 0U : FLAG_NSW) | (bounds.unsigned_wraps ? 0U : FLAG_NUW);
}

// A bit of a sum is known where both operands' bits and the carry into it are.
static void sum_bits(Range *r, const Range *a, uint64_t zeros, uint64_t ones, unsigned carry) {
    uint64_t most = ~a->zeros + ~zeros + carry, least = a->ones + ones + carry;
    uint64_t carry_known = ~(most ^ a->zeros ^ zeros) | (least ^ a->ones ^ ones);
    uint64_t known = (a->zeros | a->ones) & (zeros | ones) & carry_known;
    r->zeros = ~most & known;
    r->ones = least & known;
}

static Range wrapping(Op op, unsigned flags, const Range *a, const Range *b, unsigned width) {
    Bounds bounds = exact_bounds(op, a, b, width);
    Range r = range_full(width);
    if (!bounds.signed_wraps || (flags & FLAG_NSW)) {
        r.smin = bounds.smin;
        r.smax = bounds.smax;
    }
    if (!bounds.unsigned_wraps || (flags & FLAG_NUW)) {
        r.umin = bounds.umin;
        r.umax = bounds.umax;
    }
    if (op == OP_ADD) {
        sum_bits(&r, a, b->zeros, b->ones, 0);
    } else if (op == OP_SUB) {
        sum_bits(&r, a, b->ones, b->zeros, 1);
    } else if (op == OP_MUL) {
        r.zeros = low_bits(trailing_zeros(~a->zeros) + trailing_zeros(~b->zeros));
    } else if (b->umin == b->umax && b->umin < width) {
        r.zeros = a->zeros << b->umin | low_bits((unsigned)b->umin);
        r.ones = a->ones << b->umin;
    } else {
        r.zeros = low_bits(trailing_zeros(~a->zeros) + (unsigned)MIN(b->umin, width));
    }
    return r;
}

static Range shift_right(Op op, const Range *a, const Range *count, unsigned width) {
    Range r = range_full(width);
    if (count->umin >= width)
        return r;
    unsigned least = (unsigned)count->umin, most = (unsigned)MIN(count->umax, width - 1);
    if (op == OP_LSHR) {
        r.umin = a->umin >> most;
        r.umax = a->umax >> least;
    } else {
        r.smin = shift_down(a->smin, a->smin < 0 ? least : most);
        r.smax = shift_down(a->smax, a->smax < 0 ? most : least);
    }
    if (least == most) {
        r.zeros = a->zeros >> least;
        r.ones = a->ones >> least;
    }
    return r;
}

static Range bitwise(Op op, const Range *a, const Range *b, unsigned width) {
    Range r = range_full(width);
    // Bits that copy the sign in both operands do so in the result.
    uint64_t reach = (uint64_t)(MAX(a->smax, ~a->smin) | MAX(b->smax, ~b->smin));
    r.smax = (int64_t)low_bits(bit_length(reach));
    r.smin = ~r.smax;
    if (op == OP_AND) {
        r.zeros = a->zeros | b->zeros;
        r.ones = a->ones & b->ones;
        r.umax = MIN(a->umax, b->umax);
    } else if (op == OP_OR) {
        r.zeros = a->zeros & b->zeros;
        r.ones = a->ones | b->ones;
        r.umin = MAX(a->umin, b->umin);
    } else {
        r.zeros = (a->zeros & b->zeros) | (a->ones & b->ones);
        r.ones = (a->zeros & b->ones) | (a->ones & b->zeros);
    }
    return r;
}

static Range division(Op op, const Range *a, const Range *b, unsigned width) {
    Range r = range_full(width);
    if (op == OP_UDIV) {
        r.umin = a->umin / MAX(b->umax, 1);
        r.umax = a->umax / MAX(b->umin, 1);
    } else if (op == OP_UREM) {
        r.umax = MIN(a->umax, b->umax - 1);
    } else if (op == OP_SREM) {
        uint64_t most = MAX(magnitude(b->smin), magnitude(b->smax));
        int64_t limit = most == 0 ? 0 : (int64_t)(most - 1);
        r.smin = MIN(0, MAX(a->smin, -limit));
        r.smax = MAX(0, MIN(a->smax, limit));
    } else if (b->smin >= 0 && b->smax > 0) {
        r.smin = a->smin / (a->smin < 0 ? MAX(b->smin, 1) : b->smax);
        r.smax = a->smax / (a->smax < 0 ? b->smax : MAX(b->smin, 1));
    }
    return r;
}

static Range extremum(Op op, const Range *a, const Range *b) {
    Range r = range_union(*a, *b);
    switch (op) {
    case OP_SMIN: r.smax = MIN(a->smax, b->smax); break;
    case OP_SMAX: r.smin = MAX(a->smin, b->smin); break;
    case OP_UMIN: r.umax = MIN(a->umax, b->umax); break;
    default: r.umin = MAX(a->umin, b->umin); break;
    }
    return r;
}

// The greatest distance between a member of one and a member of the other.
static uint64_t signed_span(const Range *a, const Range *b) {
    uint64_t up = b->smax > a->smin ? (uint64_t)b->smax - (uint64_t)a->smin : 0;
    uint64_t down = a->smax > b->smin ? (uint64_t)a->smax - (uint64_t)b->smin : 0;
    return MAX(up, down);
}

static Range fixed_point(Op op, const Range *a, const Range *b, unsigned width) {
    Range r = range_full(width), hull = range_union(*a, *b);
    switch (op) {
    case OP_ABS:
    case OP_ABS_SAT: r.umax = MAX(magnitude(a->smin), magnitude(a->smax)); break;
    case OP_SABD: r.umax = signed_span(a, b); break;
    case OP_UABD: r.umax = hull.umax - hull.umin; break;
    case OP_SADD_SAT:
    case OP_SSUB_SAT: {
        Bounds held = exact_bounds(op == OP_SADD_SAT ? OP_ADD : OP_SUB, a, b, width);
        return (Range){held.smin, held.smax, 0, r.umax, 0, 0};
    }
    case OP_UADD_SAT:
    case OP_USUB_SAT: {
        Bounds held = exact_bounds(op == OP_UADD_SAT ? OP_ADD : OP_SUB, a, b, width);
        return (Range){r.smin, r.smax, held.umin, held.umax, 0, 0};
    }
    case OP_SHADD:
    case OP_SRHADD: return (Range){hull.smin, hull.smax, 0, r.umax, 0, 0};
    case OP_UHADD:
    case OP_URHADD: return (Range){r.smin, r.smax, hull.umin, hull.umax, 0, 0};
    case OP_SRSHR:
    case OP_URSHR:
        r = shift_right(op == OP_SRSHR ? OP_ASHR : OP_LSHR, a, b, width);
        r.smax += r.smax < signed_max(width);
        r.umax += r.umax < low_bits(width);
        break;
    case OP_UMULH:
        if (width <= 32)
            r.umax = a->umax * b->umax >> width;
        break;
    case OP_SMULH:
        if (width <= 32) {
            Bounds bounds = product_bounds(a, b, 64);
            r.smin = shift_down(bounds.smin, width);
            r.smax = shift_down(bounds.smax, width);
        }
        break;
    default: break;
    }
    return r;
}

// What `range_apply` gives, before it is tightened.
static Range apply(Op op, unsigned flags, const Range *a, const Range *b, unsigned width) {
    Range r = range_full(width);
    switch (op) {
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_SHL: return wrapping(op, flags, a, b, width);
    case OP_LSHR:
    case OP_ASHR: return shift_right(op, a, b, width);
    case OP_AND:
    case OP_OR:
    case OP_XOR: return bitwise(op, a, b, width);
    case OP_SDIV:
    case OP_UDIV:
    case OP_SREM:
    case OP_UREM: return division(op, a, b, width);
    case OP_SMIN:
    case OP_SMAX:
    case OP_UMIN:
    case OP_UMAX: return extremum(op, a, b);
    case OP_CLZ:
        r.umin = width - bit_length(a->umax);
        r.umax = width - bit_length(a->umin);
        return r;
    case OP_CTZ: r.umax = a->umin > 0 ? bit_length(a->umax) - 1 : width; return r;
    case OP_POPCOUNT: r.umax = width - count_ones(a->zeros); return r;
    default:
        r = fixed_point(op, a, b, width);
        r.zeros = r.ones = 0;
        return r;
    }
}

Range range_apply(Op op, unsigned flags, Range a, Range b, unsigned width) {
    return tighten(apply(op, flags, &a, &b, width), width);
}

static int64_t clamp(int64_t x, int64_t min, int64_t max) {
    return x < min ? min : MIN(x, max);
}

static Range truncated(const Range *a, unsigned to) {
    Range r = range_full(to);
    r.zeros = a->zeros;
    r.ones = a->ones;
    if (range_fits_signed(*a, to)) {
        r.smin = a->smin;
        r.smax = a->smax;
    }
    if (a->umin >> to == a->umax >> to) {
        r.umin = a->umin & low_bits(to);
        r.umax = a->umax & low_bits(to);
    }
    return tighten(r, to);
}

Range range_convert(Op op, Range a, unsigned from, unsigned to) {
    int64_t min = signed_min(to), max = signed_max(to);
    switch (op) {
    case OP_ZEXT:
        a.zeros |= low_bits(to) & ~low_bits(from);
        return (Range){(int64_t)a.umin, (int64_t)a.umax, a.umin, a.umax, a.zeros, a.ones};
    case OP_SEXT: return tighten((Range){a.smin, a.smax, 0, low_bits(to), a.zeros, a.ones}, to);
    case OP_TRUNC: return truncated(&a, to);
    case OP_STRUNC_SAT: return range_signed(clamp(a.smin, min, max), clamp(a.smax, min, max), to);
    case OP_UTRUNC_SAT:
        return range_unsigned(MIN(a.umin, low_bits(to)), MIN(a.umax, low_bits(to)), to);
    case OP_SUTRUNC_SAT:
        max = (int64_t)low_bits(to);
        return range_unsigned((uint64_t)clamp(a.smin, 0, max), (uint64_t)clamp(a.smax, 0, max), to);
    default: return range_full(to);
    }
}

static void exclude(Range *a, const Range *b) {
    if (b->umin != b->umax || a->umin == a->umax)
        return;
    a->umin += a->umin == b->umin;
    a->umax -= a->umax == b->umin;
    a->smin += a->smin == b->smin && a->smin < a->smax;
    a->smax -= a->smax == b->smin && a->smin < a->smax;
}

Range range_assume(Range a, Cond cond, Range b, unsigned width) {
    bool strict = !(cond & WHEN_EQUAL);
    if (cond == COND_EQ)
        return range_intersect(a, b, width);
    if (cond == COND_NE)
        exclude(&a, &b);
    else if (cond_is_signed(cond) && (cond & WHEN_LESS))
        a.smax = MIN(a.smax, b.smax - (strict && b.smax > signed_min(width)));
    else if (cond_is_signed(cond))
        a.smin = MAX(a.smin, b.smin + (strict && b.smin < signed_max(width)));
    else if (cond & WHEN_LESS)
        a.umax = MIN(a.umax, b.umax - (strict && b.umax > 0));
    else
        a.umin = MAX(a.umin, b.umin + (strict && b.umin < low_bits(width)));
    return tighten(a, width);
}

Truth range_compare(Cond cond, Range a, Range b) {
    bool is_signed = cond_is_signed(cond);
    bool apart = a.smax < b.smin || b.smax < a.smin || a.umax < b.umin || b.umax < a.umin ||
                 (a.zeros & b.ones) || (a.ones & b.zeros);
    unsigned possible = apart ? 0 : WHEN_EQUAL;
    if (is_signed ? a.smin < b.smax : a.umin < b.umax)
        possible |= WHEN_LESS;
    if (is_signed ? a.smax > b.smin : a.umax > b.umin)
        possible |= WHEN_GREATER;
    if (!(possible & cond))
        return KNOWN_FALSE;
    return possible & ~(unsigned)cond ? UNKNOWN : KNOWN_TRUE;
}
