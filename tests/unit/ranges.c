// The arithmetic of ranges is sound: whatever members the operands have, the result is a member of
// the range worked out for it. Ranges are made around random members, at every width.
#include "cc/analysis/range.h"
#include "cc/ir/eval.h"
#include "tests/unit/check.h"

enum { TRIALS = 150000 };

static uint64_t next_random(uint64_t *state) {
    *state ^= *state << 13;
    *state ^= *state >> 7;
    *state ^= *state << 17;
    return *state;
}

// Small numbers and those near the ends of either range are the likeliest.
static uint64_t pick_number(uint64_t *state, unsigned width) {
    uint64_t bits = next_random(state) >> next_random(state) % 64, way = next_random(state) % 6;
    if (way & 1)
        bits = ~bits;
    return (way >= 4 ? bits ^ (uint64_t)1 << (width - 1) : bits) & low_bits(width);
}

static bool has_member(Range range, uint64_t bits, unsigned width) {
    int64_t number = sign_extend(bits, width);
    return range.umin <= bits && bits <= range.umax && range.smin <= number &&
           number <= range.smax && !(bits & range.zeros) && !(~bits & range.ones);
}

static Range range_around(uint64_t *state, uint64_t member, unsigned width) {
    Range range = range_exactly(member, width);
    for (uint64_t more = next_random(state) % 3; more > 0; more--)
        range = range_union(range, range_exactly(pick_number(state, width), width));
    return range;
}

static void try_operation(uint64_t *state, Type type, const uint64_t *args, Range a, Range b) {
    unsigned width = type_bits(type);
    EvalOp op = {(Op)(next_random(state) % OP_COUNT), 0, COND_EQ, type, type};
    if (op_table[op.op].shape != SHAPE_INT || (op.op == OP_BSWAP && width < 16))
        op.op = (Op[]){OP_ADD, OP_SUB, OP_MUL, OP_SHL}[next_random(state) % 4];
    bool wraps = op.op == OP_ADD || op.op == OP_SUB || op.op == OP_MUL || op.op == OP_SHL;
    op.flags = wraps ? next_random(state) % 4 * FLAG_NSW : 0;
    uint64_t result;
    if (eval_lane(op, args, &result) == EVAL_OK) {
        Range second = op_table[op.op].arg_count == 1 ? a : b;
        EXPECT(has_member(range_apply(op.op, op.flags, a, second, width), result, width));
    }
    op.flags = wraps ? range_no_wrap(op.op, a, b, width) : 0;
    EXPECT(op.flags == 0 || eval_lane(op, args, &result) == EVAL_OK);
}

static void try_comparison(uint64_t *state, unsigned width, const uint64_t *args, Range a,
                           Range b) {
    static const Cond conds[] = {COND_EQ, COND_ULT, COND_ULE, COND_SLT, COND_SLE};
    Cond cond = conds[next_random(state) % COUNT_OF(conds)];
    if (!eval_compare(cond, width, args[0], args[1]))
        cond = cond_invert(cond);
    EXPECT(range_compare(cond, a, b) != KNOWN_FALSE);
    EXPECT(range_compare(cond_invert(cond), a, b) != KNOWN_TRUE);
    EXPECT(has_member(range_assume(a, cond, b, width), args[0], width));
}

static void try_conversion(uint64_t *state, Type from, const uint64_t *args, Range a) {
    static const Op ops[] = {OP_ZEXT,       OP_SEXT,       OP_TRUNC,
                             OP_STRUNC_SAT, OP_UTRUNC_SAT, OP_SUTRUNC_SAT};
    Type to = (Type)(TYPE_I1 + next_random(state) % 5);
    Op op = ops[to > from ? next_random(state) % 2 : 2 + next_random(state) % 4];
    uint64_t result;
    if (to != from && eval_lane((EvalOp){op, 0, COND_EQ, to, from}, args, &result) == EVAL_OK)
        EXPECT(has_member(range_convert(op, a, type_bits(from), type_bits(to)), result,
                          type_bits(to)));
}

int main(void) {
    uint64_t state = 0x9e3779b97f4a7c15U;
    for (unsigned trial = 0; trial < TRIALS; trial++) {
        for (int type = TYPE_I1; type <= TYPE_I64; type++) {
            unsigned width = type_bits((Type)type);
            uint64_t args[3];
            args[0] = pick_number(&state, width);
            args[1] = pick_number(&state, width);
            args[2] = next_random(&state) % width; // the count of a shift that inserts
            Range a = range_around(&state, args[0], width),
                  b = range_around(&state, args[1], width);
            try_operation(&state, (Type)type, args, a, b);
            try_comparison(&state, width, args, a, b);
            try_conversion(&state, (Type)type, args, a);
        }
    }
}
