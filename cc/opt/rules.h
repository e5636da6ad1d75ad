// The rewrite-rule language, and what its generated matchers need.
//
// tools/rulegen turns each cc/**/NAME.rules into NAME_rules.inc. A C file defines any helpers that
// its rules call, then includes that, which defines `const RuleSet NAME_rules`. A rule is
//
//     name: pattern => result [if guard]          // continued on indented lines
//
// The first rule that matches wins. Each must hold at every width and in every lane, and must yield
// something cheaper, so that rewriting ends. tests/unit/rules.c tries them all.
//
// In a pattern:
//     x                 any value; a repeated name is the same value
//     #k                a number
//     0, -1, #(k - 1)   a number with these bits; the C expression may use any name of the pattern
//     add(p, q)         an operation of ops.def; if it commutes, in either order
//     add.nsw(p, q)     with that flag: nsw, nuw, exact, inbounds, contract, reassoc, reciprocal,
//                       finite or nsz
//     add!(p, q)        whose result has no other use
//     icmp.slt(p, q)    a comparison, either way round; `icmp[c](p, q)` names its condition
//     t@add(p, q)       names the result; `root` names that of the whole pattern
// In a result:
//     x, add.nsw(a, b), icmp.slt(a, b)      as above; float operations get the root's flags
//     add[flags](a, b), icmp[cond](a, b)    with flags or a condition from a C expression
//     zext<type>(a)     a conversion: <x> is the type of x, and anything else a C expression. At
//     the
//                       top the type is the root's. If `a` has that type it is `a`, and if it is
//                       wider, `zext` and `sext` truncate it.
//     k + 1             anything else is a C expression: a number of the type that its place
//     implies
// In C expressions and the guard, a number's name gives its bits as a uint64_t, and `signed(k)` as
// an int64_t. Any other name is a `Value *`, and so is `value(k)`. `width` is the width of the
// root, or of what it compares; `all_ones` and `sign_bit` go with it. `r` is the Rewriter. See also
// below.
//
// Lists in braces stamp out a rule once for each position: `{s,u}min({s,z}ext(x), ...)`.
#pragma once

#include "cc/analysis/range.h"
#include "cc/ir/build.h"
#include "cc/ir/context.h"

typedef struct {
    Context *ctx;
    Builder builder;       // before the root
    unsigned range_budget; // for each query of a guard
    const char *only;      // if set, the one rule that may fire
    const char *fired;     // the name of the last that did
} Rewriter;

// A pattern in prefix order, from which a test can build instances.
typedef enum { PATTERN_OP, PATTERN_VALUE, PATTERN_NUMBER, PATTERN_COMPUTED } PatternKind;

typedef struct {
    uint8_t kind;
    uint8_t name; // its index among the rule's names, from 1; 0 if it has none
    uint8_t cond; // 0 for any
    uint16_t op, flags;
    uint64_t (*compute)(Value *const *names, unsigned width);
} PatternNode;

typedef struct {
    const char *name;
    const PatternNode *pattern;
} RuleInfo;

typedef struct {
    // Builds, before `inst`, a value equal to its result, or gives NULL. The caller replaces it.
    Value *(*rewrite)(Rewriter *r, Inst *inst);
} RuleSet;

static inline Rewriter rewriter_new(Context *ctx, unsigned range_budget) {
    return (Rewriter){.ctx = ctx, .range_budget = range_budget};
}

// For guards and results. In a rule, these are spelt without `rule_` and without the first argument
// where that is the Rewriter: `fits_signed(x, 16)`, `range(x).smax < 100`, `zext<twice(x)>(x)`.
static inline Range rule_range(const Rewriter *r, const Value *x) {
    return range_query(x, NULL, r->range_budget);
}

static inline bool rule_fits_signed(const Rewriter *r, const Value *x, uint64_t bits) {
    return bits >= 64 || (bits > 0 && range_fits_signed(rule_range(r, x), (unsigned)bits));
}

static inline bool rule_fits_unsigned(const Rewriter *r, const Value *x, uint64_t bits) {
    return bits >= 64 || range_fits_unsigned(rule_range(r, x), (unsigned)bits);
}

static inline bool rule_non_negative(const Rewriter *r, const Value *x) {
    return rule_range(r, x).smin >= 0;
}

// Whether the bits of `mask` that lie within the width are all clear in `x`.
static inline bool rule_known_zero(const Rewriter *r, const Value *x, uint64_t mask) {
    return (mask & low_bits(type_bits(x->type)) & ~rule_range(r, x).zeros) == 0;
}

static inline bool rule_for_size(const Rewriter *r) {
    return optimising_for_size(r->ctx);
}

static inline unsigned rule_bits(const Value *x) {
    return type_bits(x->type);
}

static inline Type rule_type(const Value *x) {
    return x->type;
}

// The integer type with the lanes of `x`, and `bits` bits, twice as many as `x` has, or half.
static inline Type rule_sized(const Value *x, unsigned bits) {
    return type_like(x->type, type_int(bits));
}

static inline Type rule_twice(const Value *x) {
    return rule_sized(x, rule_bits(x) * 2);
}

static inline Type rule_half(const Value *x) {
    return rule_sized(x, rule_bits(x) / 2);
}

static inline unsigned rule_flags(const Value *result) {
    return result->inst->flags;
}

static inline bool rule_one_use(const Value *x) {
    return value_has_one_use(x);
}

static inline bool rule_is_pow2(uint64_t k) {
    return is_power_of_two(k);
}

static inline uint64_t rule_log2(uint64_t k) {
    return trailing_zeros(k);
}

// The low `count` bits set, and the bit at `position`; neither minds a count of 64 or more.
static inline uint64_t rule_mask(uint64_t count) {
    return count >= 64 ? UINT64_MAX : low_bits((unsigned)count);
}

static inline uint64_t rule_bit(uint64_t position) {
    return position >= 64 ? 0 : (uint64_t)1 << position;
}

// For generated code: builds one operation of a result. `type` matters only to a conversion, and
// `detail` is the flags or the condition.
Value *rule_build(Rewriter *r, Op op, Type type, unsigned detail, Value *a, Value *b, Value *c);
