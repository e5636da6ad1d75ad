// The helpers that simplify.rules calls, and the matcher generated from it.
#include "cc/analysis/poison.h"
#include "cc/ir/eval.h"
#include "cc/opt/fold.h"
#include "cc/support/floats.h"

static bool holds(Cond cond, unsigned width, uint64_t a, uint64_t b) {
    return eval_compare(cond, width, a, b);
}

// Whether `a op b` keeps the promise that `flag` makes.
static bool keeps(Op op, unsigned width, uint64_t a, uint64_t b, unsigned flag) {
    return range_no_wrap(op, range_exactly(a, width), range_exactly(b, width), width) & flag;
}

// The promises that survive when the constants of two nested operations are combined.
static unsigned joint_flags(Op op, const Value *outer, const Value *inner) {
    unsigned width = rule_bits(outer);
    Range a = range_exactly(inst_arg(inner->inst, 1)->bits, width);
    Range b = range_exactly(inst_arg(outer->inst, 1)->bits, width);
    return rule_flags(outer) & rule_flags(inner) & range_no_wrap(op, a, b, width);
}

static Cond unsigned_cond(Cond cond) {
    return (Cond)(cond & ~(unsigned)COND_IS_SIGNED);
}

// The condition with these outcomes and the signedness of both `c` and `d`; 0 if there is none.
static Cond joined(Cond c, Cond d, unsigned outcomes) {
    bool agree =
        cond_is_signed(c) == cond_is_signed(d) || cond_is_equality(c) || cond_is_equality(d);
    if (!agree || outcomes == 0 || outcomes == 7)
        return (Cond)0;
    return (Cond)(cond_is_equality((Cond)outcomes) ? outcomes
                                                   : outcomes | ((c | d) & COND_IS_SIGNED));
}

// Whether `b` is at the edge of the values of `x` for which `x cond a` holds, on either side.
static bool borders(Cond cond, const Value *x, uint64_t a, uint64_t b) {
    unsigned width = rule_bits(x);
    uint64_t inside = (cond & WHEN_LESS ? a - 1 : a + 1) & low_bits(width);
    return type_is_int(x->type) && (b == a || (b == inside && holds(cond, width, b, a)));
}

static bool always(const Rewriter *r, Cond cond, const Value *x, const Value *y) {
    return range_decide(cond, x, y, NULL, r->range_budget) == KNOWN_TRUE;
}

static bool is_widened(const Value *x) {
    return value_is_number(x) || value_match(x, OP_ZEXT) || value_match(x, OP_SEXT);
}

static bool is_lone_comparison(const Value *x) {
    return (value_match(x, OP_ICMP) || value_match(x, OP_FCMP)) && value_has_one_use(x);
}

// Whether `condition` compares a value of the type of `x` with a number.
static bool compares(const Value *condition, const Value *x) {
    const Inst *test = value_match(condition, OP_ICMP);
    return test && inst_arg(test, 0)->type == x->type && value_is_number(inst_arg(test, 1));
}

// The extension of `number` to the type of `x` that is nearer to what `condition` compares with, so
// that a clamp still looks like one.
static uint64_t widened(const Value *condition, const Value *number, const Value *x) {
    if (compares(condition, x) && inst_arg(condition->inst, 1)->bits - number->bits + 1 <= 2)
        return number->bits;
    return (uint64_t)value_signed(number);
}

static unsigned fraction_bits(unsigned width) {
    return width == 64 ? 52 : width == 32 ? 23 : 10;
}

// Whether the float `wide` would lose nothing in the type of `narrow`.
static bool is_exact_in(const Rewriter *r, const Value *narrow, const Value *wide) {
    unsigned digits = fraction_bits(rule_bits(narrow)) + 1;
    if (value_match(wide, OP_SITOFP))
        return rule_fits_signed(r, inst_arg(wide->inst, 0), digits + 1);
    if (value_match(wide, OP_UITOFP))
        return rule_fits_unsigned(r, inst_arg(wide->inst, 0), digits);
    if (value_match(wide, OP_FPEXT))
        return inst_arg(wide->inst, 0)->type == narrow->type;
    if (!value_is_number(wide))
        return false;
    double number = float_from_bits(wide->bits, rule_bits(wide));
    return float_from_bits(float_to_bits(number, rule_bits(narrow)), rule_bits(narrow)) == number;
}

// What to multiply by instead of dividing by `bits`; 0 if nothing will do.
static uint64_t reciprocal(const Value *quotient, uint64_t bits) {
    unsigned width = rule_bits(quotient), fraction = fraction_bits(width);
    uint64_t exponent_mask = low_bits(width - 1) & ~low_bits(fraction);
    if ((bits & exponent_mask) == 0 ||
        ((bits & low_bits(fraction)) && !(rule_flags(quotient) & FLAG_RECIPROCAL)))
        return 0;
    uint64_t inverse = float_to_bits(1 / float_from_bits(bits, width), width);
    return (inverse & exponent_mask) != 0 && (inverse & exponent_mask) != exponent_mask ? inverse
                                                                                        : 0;
}

static bool ignores_zero_sign(const Value *choice) {
    return rule_flags(inst_arg(choice->inst, 0)) & FLAG_NO_SIGNED_ZEROS;
}

#include "simplify_rules.inc"
