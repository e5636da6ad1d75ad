// Finds an `active_mask` whose count falls by its lanes in each round, and proves from the exit
// test that the loop runs ceil(count / lanes) times. The count then becomes a `loop.elements`.
// Whether the mask can be left implicit is for the back end to prove.
#include "cc/vector/masked_loops.h"

#include "cc/analysis/analyses.h"
#include "cc/ir/build.h"
#include "cc/opt/counted_loop.h"
#include "cc/vector/remark.h"

typedef struct {
    Scev *scev;
    const Loop *loop;
    const Poly *count; // in the first round
    int64_t lanes;
    bool is_unguarded; // the test is signed, but the count need not be positive in the first round
    bool may_wrap;     // and its first step may then wrap
} MaskedLoop;

// The mask's count in the first round, if it falls by its lanes; else NULL.
static const Poly *falling_count(Scev *scev, const Loop *loop, const Inst *inst) {
    Recurrence left;
    if (inst->op != OP_ACTIVE_MASK || !scev_recurrence(scev, inst_arg(inst, 0), loop, &left))
        return NULL;
    return poly_equals(left.step, -(int64_t)type_lanes(inst_result(inst)->type)) ? left.start
                                                                                 : NULL;
}

// The test is `high > low`, where high - low is what remains after this round. That is what
// `loop.end` tests, provided that the difference starts positive and its moving side never wraps.
static bool tests_what_remains(MaskedLoop *m) {
    const Loop *loop = m->loop;
    PolyTable *table = &m->scev->table;
    const Inst *test = value_match(inst_arg(loop->latch->last, 0), OP_ICMP);
    if (!test || inst_arg(test, 0)->type != TYPE_I32)
        return false;
    Cond cond =
        loop->latch->succs.items[0] == loop->back_edge ? test->cond : cond_invert(test->cond);
    bool swaps = cond & WHEN_LESS;
    Value *high = inst_arg(test, swaps), *low = inst_arg(test, !swaps);
    cond = swaps ? cond_swap(cond) : cond;
    Recurrence a, b;
    if ((cond != COND_SGT && cond != COND_UGT) || !scev_recurrence(m->scev, high, loop, &a) ||
        !scev_recurrence(m->scev, low, loop, &b))
        return false;
    bool falls = poly_equals(a.step, -m->lanes) && poly_equals(b.step, 0);
    if (!falls && !(poly_equals(a.step, 0) && poly_equals(b.step, m->lanes)))
        return false;
    const Poly *first_high = falls ? poly_offset(table, a.start, m->lanes) : a.start;
    const Poly *first_low = falls ? b.start : poly_offset(table, b.start, -m->lanes);
    if (poly_sub(table, first_high, first_low) != m->count)
        return false;
    bool is_signed = cond == COND_SGT, nears_zero = falls && is_signed && value_equals(low, 0);
    // From a multiple of the lanes, a counter that wrapped would come round again for ever.
    bool cannot_wrap = nears_zero || scev_never_wraps(falls ? high : low, loop, is_signed) ||
                       (!falls && poly_equals(first_low, 0) && scev_latch_count(m->scev, loop));
    if (cannot_wrap && scev_proves(m->scev, cond, first_high, first_low, loop->preheader))
        return true;
    m->is_unguarded =
        nears_zero || (!falls && is_signed && cannot_wrap && poly_equals(first_low, 0));
    m->may_wrap = nears_zero && !scev_never_wraps(high, loop, true);
    return m->is_unguarded;
}

// What a positive `quotient` is the quotient of by the lanes, or NULL.
static const Poly *dividend_of(const MaskedLoop *m, const Poly *quotient) {
    const Atom *atom = poly_atom(quotient);
    if (atom && atom->kind == ATOM_OPERATION)
        return atom->op == OP_UDIV && poly_equals(atom->right, m->lanes) ? atom->left : NULL;
    const Inst *inst = atom && atom->kind == ATOM_VALUE ? value_inst(atom->value) : NULL;
    if (!inst || inst_result(inst)->type != TYPE_I32)
        return NULL;
    bool shifts = inst->op == OP_LSHR || inst->op == OP_ASHR;
    if ((!shifts && inst->op != OP_UDIV && inst->op != OP_SDIV) ||
        !value_equals(inst_arg(inst, 1), shifts ? trailing_zeros((uint64_t)m->lanes) : m->lanes))
        return NULL;
    const Poly *zero = poly_constant(&m->scev->table, 32, 0);
    bool is_signed = inst->op == OP_ASHR || inst->op == OP_SDIV;
    if (is_signed && !scev_proves(m->scev, COND_SGT, quotient, zero, m->loop->preheader))
        return NULL;
    return scev_at(m->scev, inst_arg(inst, 0), m->loop->preheader);
}

// Another counter runs (count + lanes - 1) / lanes times. Had that sum wrapped, it would give 0.
static bool counts_rounds(const MaskedLoop *m) {
    const TripCount *trips = scev_latch_count(m->scev, m->loop);
    if (!trips || trips->may_wrap)
        return false;
    if (poly_is_constant(trips->rounds) && poly_is_constant(m->count))
        return trips->rounds->constant ==
               (m->count->constant + (uint64_t)m->lanes - 1) / (uint64_t)m->lanes;
    const Poly *dividend = dividend_of(m, trips->rounds);
    return dividend && dividend == poly_offset(&m->scev->table, m->count, m->lanes - 1);
}

// A negative count has all its lanes on and one round, unless the first step wraps it.
static Value *first_count(const MaskedLoop *m) {
    Value *count = scev_expand(m->scev, m->count, TYPE_I32, m->loop->preheader);
    if (!m->is_unguarded)
        return count;
    Builder b = builder_at_end(m->loop->preheader);
    int64_t step = m->may_wrap ? -m->lanes : 0;
    Value *is_negative = build_compare(&b, COND_SLT, build_with_int(&b, OP_ADD, count, step),
                                       const_int(b.func, TYPE_I32, step));
    return build_select(&b, is_negative, const_int(b.func, TYPE_I32, m->lanes), count);
}

static bool is_zero_outside(const Value *vector, const Value *mask) {
    const Inst *inst = value_inst(vector);
    if (inst && (inst->op == OP_SEXT || inst->op == OP_ZEXT))
        return is_zero_outside(inst_arg(inst, 0), mask);
    return inst &&
           (inst->op == OP_MASKED_LOAD || inst->op == OP_GATHER || inst->op == OP_GATHER_SCALED) &&
           inst_arg(inst, inst->arg_count - 1) == mask;
}

// A sum of lanes or products that are zero past the end may as well be masked.
static void mask_sum_of_zeros(Inst *inst, Value *mask) {
    switch (inst->op) {
    case OP_REDUCE_SADD:
    case OP_REDUCE_UADD:
    case OP_REDUCE_SDOT:
    case OP_REDUCE_UDOT:
    case OP_PAIR_REDUCE_SADD:
    case OP_PAIR_REDUCE_UADD:
    case OP_PAIR_REDUCE_SDOT:
    case OP_PAIR_REDUCE_UDOT: break;
    default: return;
    }
    uint32_t last = inst->arg_count - 1;
    for (uint32_t i = inst->result_count; i < last; i++)
        if (value_equals(inst_arg(inst, last), 1) && is_zero_outside(inst_arg(inst, i), mask))
            inst_set_arg(inst, last, mask);
}

static void rewrite(const MaskedLoop *m) {
    const Loop *loop = m->loop;
    Arena *scratch = m->scev->ctx->scratch;
    Type mask_type = type_vector(TYPE_I1, (unsigned)m->lanes);
    InstVec masks = {0};
    FOR_INSTS(inst, loop->header)
        if (falling_count(m->scev, loop, inst) == m->count && inst_result(inst)->type == mask_type)
            vec_push(scratch, &masks, inst);
    Value *lanes = const_int(m->scev->func, TYPE_I32, m->lanes), *count = first_count(m);
    Builder b = builder_at_end(loop->preheader);
    Inst *start = build_inst(&b, OP_LOOP_ELEMENTS, (Value *[]){count, lanes}, 2,
                             (Type[]){TYPE_I32, TYPE_I32}, 2);
    edge_add_arg(loop->entry_edge, inst_result(start));
    Value *left = block_add_param(loop->header, TYPE_I32);
    b = builder_before(loop->header->first);
    Value *mask = build_convert(&b, OP_ACTIVE_MASK, mask_type, left);
    for (uint32_t i = 0; i < masks.count; i++)
        inst_replace(masks.items[i], mask);
    FOR_INSTS(inst, loop->header)
        mask_sum_of_zeros(inst, mask);
    b = builder_at_end(loop->latch);
    Inst *end =
        build_inst(&b, OP_LOOP_END, (Value *[]){left, lanes}, 2, (Type[]){TYPE_I32, TYPE_I1}, 2);
    edge_add_arg(loop->back_edge, &end->results[0]);
    loop_set_latch_condition(loop, &end->results[1]);
    loop->header->hints.may_be_empty = m->is_unguarded;
    loop_remove_dead_code(m->scev->ctx, loop);
}

// NULL if the loop has been rewritten; otherwise why not.
static const char *try_rewrite(Context *ctx, const Loop *loop) {
    if (loop->children.count > 0)
        return "it holds another loop";
    if (loop_has_call(loop))
        return "it makes a call";
    if (loop->blocks.count > 1 || loop->latch->last->op != OP_BRANCH)
        return "it has branches, or a second way out";
    const char *obstacle = "the count of its 'vctp' does not fall by the lanes in each round";
    Scev *scev = scev_new(ctx, loop->header->func);
    FOR_INSTS(inst, loop->header) {
        MaskedLoop m = {scev, loop, .count = falling_count(scev, loop, inst)};
        if (!m.count)
            continue;
        m.lanes = type_lanes(inst_result(inst)->type);
        if (m.lanes == 2)
            return "its lanes have 64 bits";
        if (tests_what_remains(&m) || counts_rounds(&m)) {
            rewrite(&m);
            return NULL;
        }
        obstacle = "it may not end just when the count of its 'vctp' is used up";
    }
    return obstacle;
}

static bool has_varying_mask(const Loop *loop) {
    for (uint32_t i = 0; i < loop->blocks.count; i++) {
        if (loop_of(loop->forest, loop->blocks.items[i]) != loop)
            continue;
        FOR_INSTS(inst, loop->blocks.items[i])
            if (inst->op == OP_ACTIVE_MASK && !loop_is_invariant(loop, inst_arg(inst, 0)))
                return true;
    }
    return false;
}

static bool has_mask(const Func *func) {
    FOR_BLOCKS(block, func)
        FOR_INSTS(inst, block)
            if (inst->op == OP_ACTIVE_MASK)
                return true;
    return false;
}

static void masked_loops_run(Context *ctx, Func *func) {
    if (!has_mask(func))
        return;
    analyses_prepare(ctx, func, SIMPLE_LOOPS);
    const LoopVec *loops = &loop_forest(func)->loops;
    for (uint32_t i = 0; i < loops->count; i++) {
        const Loop *loop = loops->items[i];
        LoopHints *hints = &loop->header->hints;
        if (!has_varying_mask(loop))
            continue;
        hints->has_own_masks = true;
        hints->loc = hints->loc ? hints->loc : loop->latch->last->loc;
        const char *obstacle = try_rewrite(ctx, loop);
        hints->tail_obstacle = obstacle ? obstacle : "its count can't be kept in 'lr'";
    }
}

const Pass masked_loops_pass = {"masked-loops", .run = masked_loops_run};

void masked_loops_explain(Context *ctx, const Func *func) {
    FOR_BLOCKS(block, func)
        if (block->hints.has_own_masks)
            remark_print(&(Remark){ctx, func, block->hints.loc, block->hints.tail_obstacle,
                                   .is_handwritten = true});
}
