// The vectoriser's pass. Each loop is read once into a kernel, and then planned. All loops are
// planned before any is replaced, so that one set of analyses serves them all.
#include "cc/vector/vectorise.h"

#include "cc/analysis/analyses.h"
#include "cc/analysis/poison.h"
#include "cc/ir/close.h"
#include "cc/ir/debug_point.h"
#include "cc/opt/simplify.h"
#include "cc/vector/legal.h"
#include "cc/vector/plan.h"
#include "cc/vector/profit.h"

// An overlap test, as values in the preheader.
typedef struct {
    Value *value, *limit, *unless_zero;
} Test;

typedef struct {
    Kernel kernel;
    Remark remark;
    Plan plan; // without blocks if the loop stays scalar
    VEC(Test) tests;
} Candidate;

static void describe_whole_vectors(Remark *remark, const Plan *whole) {
    remark->lanes = whole->lanes;
    remark->cycles = whole->step_cycles;
    remark->elements = plan_rounds_at_once(whole);
    remark->form = "in whole vectors and then under a mask";
    if (whole->kernel->pairs_rounds)
        remark_detail(remark, "each lane has an element in its top half and another in its bottom");
    if (whole->handover->needs_alignment)
        remark_detail(remark, "interleaved data is fastest if it starts at a multiple of 4 bytes");
}

static void describe(Candidate *candidate) {
    const Plan *plan = &candidate->plan;
    const Kernel *kernel = plan->kernel;
    Remark *remark = &candidate->remark;
    *remark = (Remark){remark->ctx,
                       remark->func,
                       remark->loc,
                       .lanes = plan->lanes,
                       .cycles = plan->step_cycles * kernel->packing,
                       .elements = plan->lanes};
    remark->form = kernel->early_exit ? "as a search"
                   : !plan->is_loop   ? "in one step"
                   : kernel->inner    ? "around its inner loop"
                                      : "tail-predicated";
    if (plan->ahead)
        describe_whole_vectors(remark, plan->ahead);
    else if (kernel->packing > 1)
        remark_detail(remark, "%u statements of each round share a vector", kernel->packing);
    if (kernel->has_float_arithmetic)
        remark_detail(remark, "subnormal floats are flushed to zero");
    if (kernel->early_exit && kernel->extent_tests.count > 0) {
        remark_detail(remark, "whether it stays within its array is tested at run time");
    } else if (plan->dependences.tests.count > 0) {
        const Dependences *found = &plan->dependences;
        unsigned store =
            kernel->footprints.items[found->second].is_store ? found->second : found->first;
        remark_detail(remark, "overlap is tested at run time");
        if (kernel->footprints.items[found->first].ref.object !=
            kernel->footprints.items[found->second].ref.object)
            remark_advise(remark, "'restrict' on %s", footprint_name(kernel, store));
    }
}

// Within another loop, a distance is cheapest as that between two pointers which the loop needs
// anyway.
static Value *expand_distance(const Kernel *kernel, const Poly *poly) {
    PolyTable *table = &kernel->scev->table;
    Block *preheader = kernel->loop->preheader;
    const Loop *outer = kernel->loop->parent;
    uint32_t count = outer && !poly_is_invariant(poly, outer) ? kernel->footprints.count : 0;
    for (uint32_t i = 0; i < count * count; i++) {
        const Poly *to = kernel->footprints.items[i / count].start,
                   *from = kernel->footprints.items[i % count].start;
        const Poly *rest = poly_sub(table, poly, poly_sub(table, to, from));
        if (!poly_is_constant(rest))
            continue;
        Value *first = scev_expand(kernel->scev, to, TYPE_PTR, preheader);
        Value *second = scev_expand(kernel->scev, from, TYPE_PTR, preheader);
        Builder b = builder_at_end(preheader);
        first = build_convert(&b, OP_PTRTOINT, TYPE_I32, first);
        first = build_binary(&b, OP_SUB, first, build_convert(&b, OP_PTRTOINT, TYPE_I32, second));
        return rest->constant ? build_with_int(&b, OP_ADD, first, poly_signed(rest)) : first;
    }
    return scev_expand(kernel->scev, poly, TYPE_I32, preheader);
}

static void expand_tests(Candidate *candidate) {
    const Kernel *kernel = &candidate->kernel;
    for (uint32_t i = 0; i < candidate->plan.dependences.tests.count; i++) {
        const OverlapTest *test = &candidate->plan.dependences.tests.items[i];
        const Poly *polys[] = {test->value, test->limit, test->unless_zero};
        Value *values[3] = {NULL};
        for (unsigned j = 0; j < 3 && polys[j]; j++)
            values[j] =
                j == 2 && polys[2] == polys[0] ? values[0] : expand_distance(kernel, polys[j]);
        vec_push(kernel->graph->arena, &candidate->tests, (Test){values[0], values[1], values[2]});
    }
}

static void plan_loop(Candidate *candidate) {
    Kernel *kernel = &candidate->kernel;
    if (!kernel_read(kernel))
        return;
    candidate->plan = plan_kernel(kernel);
    if (candidate->plan.blocks.count == 0)
        return;
    describe(candidate);
    expand_tests(candidate);
}

// An outer loop is vectorised only if that beats what can be done with its inner one.
static void plan_nest(Candidate *outer, Candidate *inner) {
    Kernel *kernel = &outer->kernel;
    Func *func = kernel->scev->func;
    const Block *body = kernel->loop->children.items[0]->header;
    bool is_taken = inner->plan.blocks.count > 0;
    // Unroll-and-jam is still to come, and typically saves a third.
    kernel->inner_cycles = is_taken ? plan_cycles(&inner->plan) * 5 / 8
                                    : (uint64_t)block_cycles(body) * ASSUMED_NESTED_COUNT;
    if (!is_taken && inner->kernel.rounds)
        kernel->inner_cycles = kernel_scalar_cycles(&inner->kernel);
    if (!body->hints.no_vectorise)
        plan_loop(outer);
    if (outer->plan.blocks.count == 0) {
        kernel->loop->header->hints.remark_is_due = is_taken && remark_is_wanted(&outer->remark);
        if (is_taken || !outer->remark.reason)
            outer->remark = (Remark){kernel->ctx, func, outer->remark.loc,
                                     .reason = is_taken ? "its inner loop is, instead"
                                                        : "it holds another loop"};
        return;
    }
    plan_discard(&inner->plan);
    inner->remark =
        (Remark){kernel->ctx, func, inner->remark.loc, .reason = "the loop around it is, instead"};
}

// Moves what only `user` needs to just before it, so that one test's values are live at a time.
static void bring_down(const Value *value, Inst *user, const Block *preheader) {
    Inst *inst = value_inst(value);
    if (!inst || inst->block != preheader || !value_has_one_use(value) ||
        !inst_is_speculatable(inst))
        return;
    inst_place(inst, user->block, user);
    for (uint32_t i = 0; i < inst->arg_count; i++)
        bring_down(inst_arg(inst, i), inst, preheader);
}

// Leads from the preheader through the overlap tests to the plan; a failed one goes to the old
// loop.
static void build_tests(const Candidate *candidate, Block *old_entry) {
    Block *block = candidate->kernel.loop->preheader;
    Func *func = block->func;
    for (uint32_t i = 0; i < candidate->tests.count; i++) {
        const Test *test = &candidate->tests.items[i];
        Block *next = block_new(func, block),
              *suspect = test->unless_zero ? block_new(func, old_entry->prev) : old_entry;
        Builder b = {func, block, NULL, candidate->remark.loc};
        Value *conflict = build_compare(&b, COND_ULT, test->value, test->limit);
        bring_down(test->value, conflict->inst, candidate->kernel.loop->preheader);
        build_branch(&b, conflict, suspect, next);
        block->succs.items[0]->hint = HINT_UNLIKELY;
        if (test->unless_zero) {
            b.block = suspect;
            build_branch(
                &b, build_compare(&b, COND_NE, test->unless_zero, const_int(func, TYPE_I32, 0)),
                old_entry, next);
            suspect->succs.items[0]->hint = HINT_UNLIKELY;
        }
        block = next;
    }
    const BlockVec *blocks = &candidate->plan.blocks;
    Builder b = {func, block, NULL, candidate->remark.loc};
    build_jump(&b, blocks->items[0]);
    for (uint32_t i = 0; i < blocks->count; i++)
        block_move_after(blocks->items[i], i == 0 ? block : blocks->items[i - 1]);
}

static void replace_loop(const Candidate *candidate) {
    const Loop *loop = candidate->kernel.loop;
    for (uint32_t i = 0; i < candidate->plan.exits.count; i++) {
        const PlanExit *exit = &candidate->plan.exits.items[i];
        Builder b = {exit->from->func, exit->from, NULL, candidate->remark.loc};
        Edge *edge = build_jump(&b, exit->edge->to);
        for (uint32_t j = 0; j < exit->edge->args.count; j++)
            edge_add_arg(edge, exit->args[j]);
    }
    watch_drop_all(&loop->blocks);
    Block *old_entry = block_split_before(loop->preheader->last);
    build_tests(candidate, old_entry);
    if (candidate->plan.retry)
        build_jump(&(Builder){old_entry->func, candidate->plan.retry, NULL, candidate->remark.loc},
                   old_entry);
    for (uint32_t i = 0; i < loop->blocks.count; i++)
        loop->blocks.items[i]->hints.no_vectorise = loop->blocks.items[i]->hints.is_fallback = true;
}

// False, with the reason, if the loop is not even worth reading.
static bool is_eligible(Context *ctx, const Loop *loop, Remark *remark) {
    if (remark->func->symbol->flags & SYMBOL_START_UP)
        return remark_refuse(remark, "it is start-up code, which may run before the FPU is on");
    if (ctx->target->vector_bits == 0 || (remark->func->symbol->flags & SYMBOL_GENERAL_REGS_ONLY))
        return remark_refuse(remark, "the target flags allow no vector registers");
    if (!ctx->options.vectorise)
        return remark_refuse(remark, "-fno-tree-vectorize is given");
    if (loop->header->hints.no_vectorise)
        return remark_refuse(remark, "a pragma forbids it");
    if (loop->children.count > 1 ||
        (loop->children.count == 1 &&
         (loop->children.items[0]->blocks.count > 1 || optimising_for_size(ctx))))
        return remark_refuse(remark, "it holds other loops");
    return true;
}

bool vectorise_would_take(Context *ctx, const Loop *loop) {
    Func *func = loop->header->func;
    Aliases aliases = {.func = func, .arena = ctx->scratch};
    Graph graph = {.arena = ctx->scratch};
    Candidate candidate = {.remark = {.ctx = ctx, .func = func}};
    if (!is_eligible(ctx, loop, &candidate.remark))
        return false;
    candidate.kernel =
        (Kernel){ctx, scev_new(ctx, func), &aliases, &graph, loop, .remark = &candidate.remark};
    plan_loop(&candidate);
    bool is_taken = candidate.plan.blocks.count > 0;
    plan_discard(&candidate.plan);
    return is_taken;
}

void vectorise_reshape_loops(Context *ctx, Func *func, bool (*reshape)(Context *, const Loop *),
                             unsigned most) {
    const LoopVec *loops = &loop_forest(func)->loops;
    BlockVec headers = {0};
    for (uint32_t i = 0; i < loops->count && ctx->options.vectorise && ctx->target->vector_bits > 0;
         i++)
        vec_push(ctx->scratch, &headers, loops->items[i]->header);
    unsigned changed = 0;
    for (uint32_t i = 0; i < headers.count && changed < most; i++) {
        const Loop *loop =
            headers.items[i]->func ? loop_of(loop_forest(func), headers.items[i]) : NULL;
        if (loop && reshape(ctx, loop)) {
            changed++;
            analyses_prepare(ctx, func, SIMPLE_LOOPS);
        }
    }
    if (changed > 0)
        simplify_function(ctx, func);
}

static void vectorise_run(Context *ctx, Func *func) {
    separate_drop_loose_scopes(func);
    const LoopVec *loops = &loop_forest(func)->loops;
    Aliases aliases = {.func = func, .arena = ctx->scratch};
    Candidate *candidates = NEW_ARRAY(ctx->scratch, Candidate, loops->count);
    for (uint32_t i = 0; i < loops->count; i++) {
        const Loop *loop = loops->items[i];
        Candidate *candidate = &candidates[i];
        SourceLoc loc = loop->header->hints.loc ? loop->header->hints.loc : loop->latch->last->loc;
        candidate->remark = (Remark){ctx, func, .loc = loc};
        if (is_eligible(ctx, loop, &candidate->remark) && loop->exits.count <= 2 &&
            ir_close_exits(loop->blocks.items, loop->blocks.count, ctx->scratch))
            candidate->kernel.loop = loop;
    }
    for (uint32_t i = 0; i < loops->count; i++) {
        Candidate *candidate = &candidates[i];
        if (!candidate->kernel.loop) {
            remark_refuse(&candidate->remark, "it has more than two ways out");
            continue;
        }
        loop_drop_exit_promises(loops->items[i]);
        Graph *graph = NEW(ctx->scratch, Graph);
        graph->arena = ctx->scratch;
        candidate->kernel = (Kernel){ctx,   scev_new(ctx, func), &aliases,
                                     graph, loops->items[i],     .remark = &candidate->remark};
        if (loops->items[i]->children.count == 0)
            plan_loop(candidate);
        else
            plan_nest(candidate, &candidates[loops->items[i]->children.items[0]->id]);
    }
    uint32_t version = func->cfg_version;
    for (uint32_t i = 0; i < loops->count; i++) {
        const LoopHints *hints = &loops->items[i]->header->hints;
        if (!hints->is_fallback && !hints->remark_is_due && !hints->has_own_masks)
            remark_print(&candidates[i].remark);
        if (candidates[i].plan.blocks.count > 0)
            replace_loop(&candidates[i]);
    }
    if (func->cfg_version != version)
        func_remove_unreachable(func, ctx->scratch);
}

const Pass vectorise_pass = {"vectorise", vectorise_run, .needs = SIMPLE_LOOPS};
