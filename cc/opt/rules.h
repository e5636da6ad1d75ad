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
//                       the top the type is the root's. If `a` has that type it is `a`, and if it
//                       is wider, `zext` and `sext` truncate it.
//     k + 1             anything else is a C expression: a number of the type its place implies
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

typedef struct RuleInfo RuleInfo;

typedef struct {
    Context *ctx;
    unsigned range_budget; // for each query of a guard
    bool use_conditions;   // ranges take in the branches that lead to the root
    bool is_late;          // the loop passes are over
    const RuleInfo *only;  // if set, the one rule that may fire
    Builder builder;       // before the root
} Rewriter;

enum { MAX_RULE_NAMES = 16 };

// What a pattern's names stand for. Name 0 is the root.
typedef struct {
    Value *values[MAX_RULE_NAMES];
    Cond conds[MAX_RULE_NAMES];
    unsigned width;
} RuleMatch;

typedef enum {
    PATTERN_OP,
    PATTERN_VALUE,
    PATTERN_NUMBER,
    PATTERN_LITERAL,
    PATTERN_COMPUTED,
} PatternKind;

// A pattern is an array of these in prefix order.
typedef struct {
    uint8_t kind, op;
    uint8_t name, cond_name; // 0 for none
    uint8_t cond;            // 0 for any
    bool one_use : 1, can_swap : 1;
    uint16_t flags;
    union {
        int64_t literal;
        uint64_t (*compute)(const RuleMatch *m);
    };
} PatternNode;

struct RuleInfo {
    const char *name;
    const PatternNode *pattern;
    Value *(*apply)(Rewriter *r, const RuleMatch *m); // NULL if the guard fails
};

// A quick test of the root's operands, a byte for each: an opcode, or one of these.
enum { KEY_NUMBER = OP_COUNT, KEY_ANY };

typedef struct {
    uint32_t key, mask;
    uint16_t rule;
    bool swapped;
} RuleEntry;

#define KEY_MASK(key) ((int)(key) == KEY_ANY ? 0U : 0xffU)
#define KEY_WORD(a, b, c) ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16)
#define RULE_ENTRY(rule, swapped, a, b, c)                                                         \
    { KEY_WORD(a, b, c), KEY_WORD(KEY_MASK(a), KEY_MASK(b), KEY_MASK(c)), rule, swapped }

typedef struct {
    // Builds, before `inst`, a value equal to its result, or gives NULL. The caller replaces it.
    Value *(*rewrite)(Rewriter *r, Inst *inst);
    const RuleInfo *rules; // ends with a null name
    const RuleEntry *entries;
    const uint16_t *starts; // the first entry for each opcode
} RuleSet;

Value *rules_rewrite(const RuleSet *set, Rewriter *r, Inst *inst);

static inline Rewriter rewriter_new(Context *ctx, unsigned range_budget) {
    return (Rewriter){.ctx = ctx, .range_budget = range_budget};
}

// For guards and results. In a rule, these are spelt without `rule_` and without the first argument
// where that is the Rewriter: `fits_signed(x, 16)`, `range(x).smax < 100`, `zext<twice(x)>(x)`.
static inline Range rule_range(const Rewriter *r, const Value *x) {
    return range_query(x, r->use_conditions ? r->builder.block : NULL, r->range_budget);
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

static inline unsigned rule_bits(const Value *x) {
    return type_bits(x->type);
}

static inline Value *rule_value(Value *number) {
    return number;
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
