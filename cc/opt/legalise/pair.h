// Arithmetic on an i64 that is held as two words. What is known of a high word is read off the word
// itself: it is the constant 0, or the low word shifted right by 31.
#pragma once

#include "cc/opt/legalise/legaliser.h"

typedef struct {
    Value *low, *high;
} Pair;

Pair pair_extend(Legaliser *l, Value *word, bool is_signed);
Pair pair_select(Legaliser *l, Value *condition, Pair if_true, Pair if_false);
Value *pair_compare(Legaliser *l, Cond cond, Pair x, Pair y);
// Any operation of SHAPE_INT that expansion leaves. A unary one ignores `y`.
Pair pair_operate(Legaliser *l, Op op, Pair x, Pair y);
// Adds by multiplying afresh into `sum`, if `product` came from a multiply in the current block.
bool pair_accumulate(Legaliser *l, Pair product, Pair *sum);
