// A narrow counter that may wrap, such as a `uint16_t` that steps by three or that runs beside
// another, gives a loop no trip count or its addresses no pattern. This pass tests before the loop
// that no counter wraps, and then drops their extensions. A copy of the old code runs if one would.
#include "cc/vector/vectorise.h"

#include <stdlib.h>

#include "cc/analysis/analyses.h"
#include "cc/ir/build.h"
#include "cc/ir/close.h"
#include "cc/opt/counted_loop.h"

enum { MAX_EXTENSIONS = 8, MAX_VERSIONED = 16 };
enum { LONGEST_STEP = 1 << 12, MOST_ROUNDS = 1 << 16 };

// `narrowed` is the extension of the low bits of `whole`.
typedef struct {
    Value *narrowed, *whole;
    Inst *stand_in; // for `narrowed` while the loop is judged; it passes `whole` on
    unsigned bits;
    bool is_signed;
} Narrowing;

typedef struct {
    const Loop *loop;
    Scev *scev;       // of the loop with its stand-ins
    bool was_counted; // even without them
    ValueVec failures;
    unsigned extension_count;
    Narrowing extensions[MAX_EXTENSIONS];
} Counters;

static bool read_extension(Value *value, Narrowing *extension) {
    const Inst *mask = value_match(value, OP_AND), *sign = value_match(value, OP_SEXT);
    const Inst *cut = sign ? value_match(inst_arg(sign, 0), OP_TRUNC) : NULL;
    if (cut)
        *extension =
            (Narrowing){value, inst_arg(cut, 0), NULL, type_bits(inst_result(cut)->type), true};
    else if (mask && value_equals(inst_arg(mask, 1), UINT8_MAX))
        *extension = (Narrowing){value, inst_arg(mask, 0), NULL, 8, false};
    else if (mask && value_equals(inst_arg(mask, 1), UINT16_MAX))
        *extension = (Narrowing){value, inst_arg(mask, 0), NULL, 16, false};
    else
        return false;
    return extension->whole->type == TYPE_I32 && extension->bits >= 8;
}

// Appends the extensions on the way from `param` to `value`, if there is nothing else on it but
// additions of constants.
static bool follow_steps(Counters *c, const Value *param, Value *value, unsigned depth) {
    const Inst *add = value_match(value, OP_ADD);
    Narrowing extension;
    if (value == param || depth == 2 * MAX_EXTENSIONS)
        return value == param;
    if (add && value_is_number(inst_arg(add, 1)))
        return follow_steps(c, param, inst_arg(add, 0), depth + 1);
    if (!read_extension(value, &extension) || !follow_steps(c, param, extension.whole, depth + 1) ||
        c->extension_count == MAX_EXTENSIONS)
        return false;
    c->extensions[c->extension_count++] = extension;
    return true;
}

// A byte that counts beside a wider counter is probably meant to wrap, as a ring's index is.
static bool may_be_meant_to_wrap(const Narrowing *extension, const TripCount *count) {
    return extension->bits == 8 && count && count->max_rounds > UINT8_MAX + 1;
}

// Finds those of the counters that scalar evolution can't show not to wrap.
static bool find_extensions(Counters *c, Scev *scev) {
    const Loop *loop = c->loop;
    for (uint32_t i = 0; i < loop->header->params.count; i++) {
        Value *param = loop->header->params.items[i];
        unsigned before = c->extension_count;
        Recurrence recurrence;
        if (param->type != TYPE_I32 || !follow_steps(c, param, edge_arg(loop->back_edge, i), 0) ||
            c->extension_count == before ||
            may_be_meant_to_wrap(&c->extensions[before], scev_latch_count(scev, loop)) ||
            scev_recurrence(scev, param, loop, &recurrence))
            c->extension_count = before;
    }
    c->was_counted = c->extension_count > 0 && scev_latch_count(scev, loop);
    return c->extension_count > 0;
}

static void place_stand_ins(Counters *c) {
    for (unsigned i = 0; i < c->extension_count; i++) {
        Narrowing *e = &c->extensions[i];
        Builder b = builder_before(e->narrowed->inst);
        e->stand_in =
            build_flagged(&b, OP_ADD, FLAG_NSW, e->whole, const_int(b.func, TYPE_I32, 0))->inst;
    }
    for (unsigned i = 0; i < c->extension_count; i++)
        value_replace_uses(c->extensions[i].narrowed, inst_result(c->extensions[i].stand_in));
}

// Adds the test that `poly` is above `most`, unless it can't be. False if it always is.
static bool add_failure(Counters *c, const Poly *poly, uint64_t most) {
    Block *preheader = c->loop->preheader;
    Range range = poly ? scev_range(c->scev, poly, preheader) : (Range){0};
    if (!poly || range.umin > most)
        return false;
    if (range.umax > most) {
        Value *value = scev_expand(c->scev, poly, TYPE_I32, preheader);
        Builder b = {c->scev->func, preheader, preheader->last, c->loop->header->hints.loc};
        vec_push(c->scev->table.arena, &c->failures,
                 build_compare(&b, COND_UGT, value, const_bits(b.func, TYPE_I32, most)));
    }
    return true;
}

// A count may rest on there being no wrap, which is the very thing in doubt. This adds the test
// that the loop would go on after it.
static bool add_count_failure(Counters *c, const TripCount *count) {
    Block *preheader = c->loop->preheader;
    LoopTest last = scev_last_test(c->scev, c->loop, count);
    if (!last.sides[0])
        return false;
    Value *left = scev_expand(c->scev, last.sides[0], TYPE_I32, preheader);
    Value *right = scev_expand(c->scev, last.sides[1], TYPE_I32, preheader);
    Builder b = {c->scev->func, preheader, preheader->last, c->loop->header->hints.loc};
    vec_push(c->scev->table.arena, &c->failures, build_compare(&b, last.cond, left, right));
    return true;
}

// With few rounds and short steps, a counter that fits in the first round and the last always does.
static bool find_failures(Counters *c) {
    PolyTable *table = &c->scev->table;
    const TripCount *count = scev_latch_count(c->scev, c->loop);
    const Poly *last_round = count ? poly_offset(table, count->rounds, -1) : NULL;
    if (!add_failure(c, last_round, MOST_ROUNDS) ||
        (!c->was_counted && count->is_presumed && !add_count_failure(c, count)))
        return false;
    for (unsigned i = 0; i < c->extension_count; i++) {
        const Narrowing *e = &c->extensions[i];
        Recurrence whole;
        if (!scev_recurrence(c->scev, e->whole, c->loop, &whole) || !poly_is_constant(whole.step) ||
            llabs(poly_signed(whole.step)) > LONGEST_STEP)
            return false;
        whole.start = poly_offset(table, whole.start, e->is_signed ? 1 << (e->bits - 1) : 0);
        if (!add_failure(c, whole.start, low_bits(e->bits)) ||
            !add_failure(c, scev_in_round(c->scev, whole, last_round), low_bits(e->bits)))
            return false;
    }
    return true;
}

static bool widen_counters(Context *ctx, const Loop *loop) {
    if (loop->children.count > 0 || loop->exits.count != 1 || loop->header->hints.no_vectorise ||
        loop_has_call(loop))
        return false;
    Func *func = loop->header->func;
    Counters c = {.loop = loop};
    if (!find_extensions(&c, scev_new(ctx, func)) ||
        !ir_close_exits(loop->blocks.items, loop->blocks.count, ctx->scratch))
        return false;
    place_stand_ins(&c);
    c.scev = scev_new(ctx, func);
    bool pays = find_failures(&c) && vectorise_would_take(ctx, loop);
    for (unsigned i = 0; i < c.extension_count; i++)
        inst_replace(c.extensions[i].stand_in, c.extensions[i].narrowed);
    if (!pays)
        return false;
    if (c.failures.count > 0)
        loop_add_fallback(ctx, loop, c.failures.items, c.failures.count);
    for (unsigned i = c.extension_count; i-- > 0;)
        value_replace_uses(c.extensions[i].narrowed, c.extensions[i].whole);
    return true;
}

static void widen_counters_run(Context *ctx, Func *func) {
    vectorise_reshape_loops(ctx, func, widen_counters, MAX_VERSIONED);
}

const Pass widen_counters_pass = {"widen-counters", widen_counters_run, .needs = SIMPLE_LOOPS};
