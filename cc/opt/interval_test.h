// Comparisons with constants as intervals, so that several can be joined into one.
#pragma once

#include "cc/ir/build.h"

// The values for which a comparison with a constant holds: `x - low` is at most `span`, unsigned.
typedef struct {
    Value *x;
    uint64_t low, span;
} Interval;

// False if `condition`, or its negation unless `holds`, is no such test.
bool interval_of(const Value *condition, bool holds, Interval *interval);
// False unless the two are on one value, and together make one interval that leaves something out.
bool interval_union(Interval a, Interval b, Interval *both);
// Tests for being inside it or outside it.
Value *interval_build_test(Builder *b, Interval interval, bool inside);
