// A loop that accumulates in memory, as in `y[i] += h[k] * x[i + k]`, can't keep the sum in a
// register while the other pointers may overlap it. This pass tests before the loop, or before the
// one around it, that the objects are wholly apart, and marks the accesses as `restrict` would
// have. Promotion and the vectoriser then do the rest. A copy of the old code runs if the test
// fails.
#include "cc/vector/vectorise.h"

#include "cc/analysis/analyses.h"
#include "cc/analysis/dependence.h"
#include "cc/ir/build.h"
#include "cc/ir/close.h"
#include "cc/opt/counted_loop.h"
#include "cc/opt/passes.h"

enum { MAX_ACCESSES = 16, MAX_INSTS = 80, MAX_TESTS = 4 };

typedef struct {
    const Loop *loop;
    unsigned count, test_count;
    Inst *accesses[MAX_ACCESSES];
    Value *objects[MAX_ACCESSES];
    // Made at once, since closing an earlier loop's exits may change what they compare.
    Value *overlaps[MAX_TESTS];
} Region;

static bool accumulates_in_memory(const Loop *loop) {
    FOR_INSTS(inst, loop->header)
        if (inst->op == OP_STORE && loop_is_invariant(loop, inst_arg(inst, 0)))
            return true;
    return false;
}

// Whether the inner loop runs in every round of the outer, or else in none.
static bool rounds_run_alike(const Scev *scev, const Loop *loop, const Loop *inner) {
    const Block *block = inner->preheader;
    while (!dom_dominates(scev->dom, block, loop->latch)) {
        if (block->preds.count != 1)
            return false;
        block = block_pred(block, 0);
        if (block->last->arg_count > 0 && !loop_is_invariant(loop, inst_arg(block->last, 0)))
            return false;
    }
    return true;
}

static bool describe_access(Scev *scev, const Loop *loop, const Loop *inner, const Inst *inst,
                            Footprint *footprint) {
    MemRef ref = mem_ref_of(inst);
    *footprint = (Footprint){.size = ref.size, .ref = ref, .is_store = inst->op == OP_STORE};
    footprint->is_conditional =
        !dom_dominates(scev->dom, inst->block, loop->latch) &&
        (inst->block != inner->header || !rounds_run_alike(scev, loop, inner));
    Recurrence within = {scev_at(scev, inst_arg(inst, 0), inst->block), NULL}, across;
    if (inner != loop && inst->block == inner->header) {
        const TripCount *count = scev_latch_count(scev, inner);
        if (!count || count->may_wrap || !poly_split(&scev->table, within.start, inner, &within) ||
            !poly_is_invariant(count->rounds, loop) || !poly_is_invariant(within.step, loop))
            return false;
        footprint->inner_step = within.step;
        footprint->inner_rounds = count->rounds;
    }
    if (!poly_split(&scev->table, within.start, loop, &across))
        return false;
    footprint->start = across.start;
    footprint->step = across.step;
    return loop_is_invariant(loop, ref.object);
}

static bool gather_accesses(Scev *scev, const Loop *inner, Region *region, Footprint *footprints) {
    unsigned size = 0;
    for (uint32_t i = 0; i < region->loop->blocks.count; i++) {
        Block *block = region->loop->blocks.items[i];
        for (Inst *inst = block->first; inst != block->last; inst = inst->next) {
            bool is_access = (inst->op == OP_LOAD || inst->op == OP_STORE) &&
                             !inst->access.is_volatile && inst->access.ordering == ORDER_NONE;
            if (++size > MAX_INSTS ||
                (!is_access && (inst_has_effect(inst) || inst_may_read(inst))))
                return false;
            if (!is_access)
                continue;
            if (region->count == MAX_ACCESSES ||
                !describe_access(scev, region->loop, inner, inst, &footprints[region->count]))
                return false;
            footprints[region->count].position = region->count;
            region->objects[region->count] = footprints[region->count].ref.object;
            region->accesses[region->count++] = inst;
        }
    }
    return true;
}

static bool plan_region(Context *ctx, Aliases *aliases, const Loop *inner, Region *region) {
    const Loop *loop = region->loop;
    Scev *scev = scev_new(ctx, loop->header->func);
    Footprint footprints[MAX_ACCESSES];
    const TripCount *count = loop->exits.count == 1 ? scev_latch_count(scev, loop) : NULL;
    if (!count || count->may_wrap || !gather_accesses(scev, inner, region, footprints))
        return false;
    DependenceQuery query = {footprints, region->count, count->rounds, .separates_objects = true};
    Dependences found = dependences_find(scev, aliases, loop, &query);
    if (found.kind != DEPENDENCE_NONE || found.tests.count == 0 || found.tests.count > MAX_TESTS)
        return false;
    region->test_count = found.tests.count;
    for (uint32_t i = 0; i < found.tests.count; i++) {
        OverlapTest test = overlap_test_in_one_step(&scev->table, found.tests.items[i]);
        Value *value = scev_expand(scev, test.value, TYPE_I32, loop->preheader);
        Value *limit = scev_expand(scev, test.limit, TYPE_I32, loop->preheader);
        Builder b = {scev->func, loop->preheader, loop->preheader->last, loop->header->hints.loc};
        region->overlaps[i] = build_compare(&b, COND_ULT, value, limit);
    }
    return ir_close_exits(loop->blocks.items, loop->blocks.count, ctx->scratch);
}

static void separate(Context *ctx, const Region *region) {
    const Loop *loop = region->loop;
    Func *func = loop->header->func;
    loop_add_fallback(ctx, loop, region->overlaps, region->test_count);
    for (const Loop *outer = loop->parent; outer; outer = outer->parent)
        outer->header->hints.holds_scopes = true;
    uint32_t scope = ++func->unit->scope_count;
    for (unsigned i = 0; i < region->count; i++) {
        unsigned first = 0;
        while (!alias_same_object(region->objects[first], region->objects[i]))
            first++;
        region->accesses[i]->access.scope = scope & 0xffffffU;
        region->accesses[i]->access.base = (first + 1) & 0xffU;
    }
}

static bool holds_fallback(const Loop *loop) {
    for (uint32_t i = 0; i < loop->blocks.count; i++)
        if (loop->blocks.items[i]->hints.is_fallback)
            return true;
    return false;
}

// A test speaks for one run of its region. The fallback keeps an outer loop's rounds from being
// combined, but it goes if the test is found always to pass.
void separate_drop_loose_scopes(Func *func) {
    const LoopVec *loops = &loop_forest(func)->loops;
    for (uint32_t i = 0; i < loops->count; i++) {
        const Loop *loop = loops->items[i];
        if (!loop->header->hints.holds_scopes || holds_fallback(loop))
            continue;
        loop->header->hints.holds_scopes = false;
        for (uint32_t j = 0; j < loop->blocks.count; j++)
            FOR_INSTS(inst, loop->blocks.items[j])
                if (op_has(inst->op, OP_HAS_ACCESS))
                    inst->access.scope = inst->access.base = 0;
    }
}

static void separate_run(Context *ctx, Func *func) {
    const LoopVec *loops = &loop_forest(func)->loops;
    Aliases aliases = {.func = func, .arena = ctx->scratch};
    VEC(Region) regions = {0};
    for (uint32_t i = 0; i < loops->count && ctx->options.vectorise && ctx->target->vector_bits > 0;
         i++) {
        const Loop *inner = loops->items[i], *outer = inner->parent;
        if (inner->blocks.count > 1 || inner->header->hints.no_vectorise ||
            !accumulates_in_memory(inner))
            continue;
        Region nest = {.loop = outer}, alone = {.loop = inner};
        if (outer && outer->children.count == 1 && plan_region(ctx, &aliases, inner, &nest))
            vec_push(ctx->scratch, &regions, nest);
        else if (plan_region(ctx, &aliases, inner, &alone))
            vec_push(ctx->scratch, &regions, alone);
    }
    for (uint32_t i = 0; i < regions.count; i++)
        separate(ctx, &regions.items[i]);
    const Pass *const followers[] = {&hoist_pass, &forward_pass, &dead_store_pass};
    for (unsigned i = 0; i < COUNT_OF(followers) && regions.count > 0; i++) {
        analyses_prepare(ctx, func, followers[i]->needs);
        followers[i]->run(ctx, func);
    }
}

const Pass separate_pass = {"separate", separate_run, .needs = SIMPLE_LOOPS};
