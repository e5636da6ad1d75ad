// What is known of an integer: signed and unsigned bounds and known bits, which hold in every lane
// of a vector unless that lane is poison. A pointer counts as its address. Each query walks back
// through the definitions within a budget, and nothing is cached, so the IR may change at will.
#pragma once

#include "cc/ir/ir.h"

typedef struct {
    int64_t smin, smax;
    uint64_t umin, umax;
    uint64_t zeros, ones; // the bits, within the width, known to be so
} Range;

// How many definitions a query may visit.
enum { RANGE_QUICK = 10, RANGE_THOROUGH = 96 };

// The general form. If `where` is given, the answer holds only there: it also uses the conditions
// of the branches that lead to it, more of them when the function's dominator tree is current.
Range range_query(const Value *value, const Block *where, unsigned budget);

// What the machine would compute if the code that makes `value` ran without its guards, and so
// broke its no-wrap promises or shifted too far.
Range range_when_speculated(const Value *value, unsigned budget);

static inline Range range_of(const Value *value) {
    return range_query(value, NULL, RANGE_THOROUGH);
}

static inline Range range_at(const Value *value, const Block *where) {
    return range_query(value, where, RANGE_THOROUGH);
}

typedef enum { KNOWN_FALSE, KNOWN_TRUE, UNKNOWN } Truth;

// Whether the integer comparison holds, by ranges and by the branches that lead to `where`, which
// may be NULL. Those can compare the two values with each other.
Truth range_decide(Cond cond, const Value *x, const Value *y, const Block *where, unsigned budget);
// The same as `edge` is taken.
Truth range_decide_on_edge(Cond cond, const Value *x, const Value *y, const Edge *edge,
                           unsigned budget);

// Arithmetic on ranges themselves, of integers that are `width` bits wide.
Range range_full(unsigned width);
Range range_exactly(uint64_t bits, unsigned width);
Range range_signed(int64_t min, int64_t max, unsigned width);
Range range_unsigned(uint64_t min, uint64_t max, unsigned width);
Range range_union(Range a, Range b);
Range range_intersect(Range a, Range b, unsigned width);
// The result of an operation of shape INT, with the no-wrap promises in `flags`.
Range range_apply(Op op, unsigned flags, Range a, Range b, unsigned width);
// The result of a conversion between integers.
Range range_convert(Op op, Range a, unsigned from, unsigned to);
// What is left of `a`, given that it compares by `cond` with some member of `b`.
Range range_assume(Range a, Cond cond, Range b, unsigned width);
Truth range_compare(Cond cond, Range a, Range b);
// Which of FLAG_NSW and FLAG_NUW an add, sub, mul or shl is sure to keep.
unsigned range_no_wrap(Op op, Range a, Range b, unsigned width);

// Whether every member is the sign or zero extension of its low `bits` bits.
static inline bool range_fits_signed(Range range, unsigned bits) {
    int64_t max = (int64_t)low_bits(bits - 1);
    return range.smin >= -max - 1 && range.smax <= max;
}

static inline bool range_fits_unsigned(Range range, unsigned bits) {
    return range.umax <= low_bits(bits);
}
