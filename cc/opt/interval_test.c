#include "cc/opt/interval_test.h"

bool interval_of(const Value *condition, bool holds, Interval *interval) {
    const Inst *test = value_match(condition, OP_ICMP);
    if (!test || !value_is_number(inst_arg(test, 1)) || !type_is_int(inst_arg(test, 0)->type))
        return false;
    Value *x = inst_arg(test, 0);
    Cond cond = holds ? test->cond : cond_invert(test->cond);
    uint64_t all = low_bits(type_bits(x->type)), k = inst_arg(test, 1)->bits;
    uint64_t least = cond_is_signed(cond) ? all ^ all >> 1 : 0, most = (least - 1) & all;
    bool strict = !(cond & WHEN_EQUAL);
    uint64_t low = cond & WHEN_LESS ? least : k + strict,
             high = cond & WHEN_GREATER ? most : k - strict;
    if (cond == COND_NE) {
        low = k + 1;
        high = k - 1;
    }
    const Inst *add = value_match(x, OP_ADD);
    uint64_t shift = add && value_is_number(inst_arg(add, 1)) ? inst_arg(add, 1)->bits : 0;
    *interval = (Interval){shift ? inst_arg(add, 0) : x, (low - shift) & all, (high - low) & all};
    return interval->span != all;
}

bool interval_union(Interval a, Interval b, Interval *both) {
    uint64_t all = low_bits(type_bits(a.x->type));
    for (int turn = 0; turn < 2 && a.x == b.x; turn++) {
        Interval first = turn ? b : a, second = turn ? a : b;
        uint64_t gap = (second.low - first.low) & all;
        if (gap <= first.span + 1 && gap < all - second.span) {
            *both = (Interval){a.x, first.low, MAX(first.span, gap + second.span)};
            return true;
        }
    }
    return false;
}

Value *interval_build_test(Builder *b, Interval interval, bool inside) {
    Type type = interval.x->type;
    uint64_t all = low_bits(type_bits(type)), sign = all ^ all >> 1;
    uint64_t end = (interval.low + interval.span + 1) & all;
    if (interval.span > all / 2 && interval.low != 0 && interval.low != sign)
        return interval_build_test(b, (Interval){interval.x, end, all - interval.span - 1},
                                   !inside);
    Value *x = interval.x;
    Cond cond = COND_ULT;
    uint64_t bound = interval.span + 1;
    if (interval.span == 0 || end == 0 || end == sign) {
        cond = interval.span == 0 ? COND_EQ : end == 0 ? COND_UGE : COND_SGE;
        bound = interval.low;
    } else if (interval.low == sign) {
        cond = COND_SLT;
        bound = end;
    } else if (interval.low != 0) {
        x = build_with_int(b, OP_ADD, x, (int64_t)(0 - interval.low));
    }
    return build_compare(b, inside ? cond : cond_invert(cond), x, const_bits(b->func, type, bound));
}
