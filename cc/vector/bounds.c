// Interval arithmetic on whole numbers. A bound that overflows becomes no bound, and stays so.
#include "cc/vector/graph.h"

static const Bounds unbounded = {INT64_MIN, INT64_MAX};

static bool is_bounded(Bounds a) {
    return a.low != INT64_MIN && a.high != INT64_MAX;
}

Bounds bounds_of_type(unsigned bits, bool is_signed) {
    if (bits >= 64)
        return (Bounds){is_signed ? INT64_MIN : 0, INT64_MAX};
    int64_t high = (int64_t)low_bits(is_signed ? bits - 1 : bits);
    return (Bounds){is_signed ? -high - 1 : 0, high};
}

static int64_t add_saturating(int64_t a, int64_t b) {
    if (b > 0 ? a > INT64_MAX - b : a < INT64_MIN - b)
        return b > 0 ? INT64_MAX : INT64_MIN;
    return a + b;
}

static int64_t multiply_saturating(int64_t a, int64_t b) {
    int64_t size_a = a < 0 ? -a : a, size_b = b < 0 ? -b : b;
    if (size_a != 0 && size_b > INT64_MAX / size_a)
        return (a < 0) == (b < 0) ? INT64_MAX : INT64_MIN;
    return a * b;
}

static int64_t shift_down(int64_t a, int64_t count) {
    count = MIN(MAX(count, 0), 63);
    return a < 0 ? ~(~a >> count) : a >> count;
}

static Bounds corners(int64_t (*operation)(int64_t, int64_t), Bounds a, Bounds b) {
    int64_t p = operation(a.low, b.low), q = operation(a.low, b.high);
    int64_t r = operation(a.high, b.low), s = operation(a.high, b.high);
    return (Bounds){MIN(MIN(p, q), MIN(r, s)), MAX(MAX(p, q), MAX(r, s))};
}

static Bounds bounds_of_logic(NodeKind kind, Bounds a, Bounds b) {
    if (kind == NODE_AND && (a.low >= 0 || b.low >= 0))
        return (Bounds){0, MIN(a.low >= 0 ? a.high : INT64_MAX, b.low >= 0 ? b.high : INT64_MAX)};
    if (!is_bounded(a) || !is_bounded(b))
        return unbounded;
    if (a.low == a.high && b.low == b.high) {
        int64_t result = kind == NODE_AND  ? a.low & b.low
                         : kind == NODE_OR ? a.low | b.low
                                           : a.low ^ b.low;
        return (Bounds){result, result};
    }
    int64_t low = MIN(a.low, b.low), high = MAX(MAX(a.high, b.high), 0);
    unsigned bits = bit_length((uint64_t)(high | (low < 0 ? ~low : 0)));
    if (low < 0)
        return bounds_of_type(bits + 1, true);
    return (Bounds){kind == NODE_OR ? MAX(a.low, b.low) : 0, (int64_t)low_bits(bits)};
}

Bounds bounds_of_operation(NodeKind kind, Bounds a, Bounds b) {
    if (kind == NODE_MIN)
        return (Bounds){MIN(a.low, b.low), MIN(a.high, b.high)};
    if (kind == NODE_MAX)
        return (Bounds){MAX(a.low, b.low), MAX(a.high, b.high)};
    if (kind == NODE_AND || kind == NODE_OR || kind == NODE_XOR)
        return bounds_of_logic(kind, a, b);
    if (!is_bounded(a) || !is_bounded(b))
        return unbounded;
    switch (kind) {
    case NODE_ADD: return corners(add_saturating, a, b);
    case NODE_SUB: return corners(add_saturating, a, (Bounds){-b.high, -b.low});
    case NODE_MUL: return corners(multiply_saturating, a, b);
    case NODE_SHL:
        if (b.low < 0 || b.high > 62)
            return unbounded;
        return corners(multiply_saturating, a, (Bounds){(int64_t)1 << b.low, (int64_t)1 << b.high});
    case NODE_SHR: return corners(shift_down, a, b);
    case NODE_DIV:
        return b.low > 0 && b.low == b.high ? (Bounds){a.low / b.low, a.high / b.low} : unbounded;
    case NODE_ABS:
        return (Bounds){a.low > 0 ? a.low : a.high < 0 ? -a.high : 0, MAX(-a.low, a.high)};
    default: return unbounded;
    }
}
