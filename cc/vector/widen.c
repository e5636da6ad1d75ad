// The control flow of a plan: a counted loop under one mask, or a search that stops at the first
// vector with a match. Where an extreme lies is found by a second loop, which looks for its value.
#include "cc/vector/widen.h"

#include "cc/vector/legal.h"

static Builder builder_in(Widener *w, Block *block) {
    return (Builder){w->func, block, NULL, w->kernel->remark->loc};
}

Widener widener_new(Plan *plan, const Kernel *kernel, unsigned lanes, Block *before) {
    unsigned width = kernel->ctx->target->vector_bits / lanes;
    Widener w = {.plan = plan,
                 .kernel = kernel,
                 .graph = kernel->graph,
                 .arena = kernel->graph->arena,
                 .func = kernel->scev->func,
                 .lanes = lanes,
                 .width = width,
                 .ints = type_vector(type_int(width), lanes)};
    w.before = builder_in(&w, before ? before : widen_new_block(&w));
    w.header = widen_new_block(&w);
    w.header->hints = (LoopHints){
        .loc = kernel->remark->loc, .unroll = 1, .no_vectorise = true, .count_fits = true};
    w.body = builder_in(&w, w.header);
    w.handover = plan->ahead ? plan->ahead->handover : NULL;
    w.count = w.handover ? build_with_int(&w.before, OP_MUL, w.handover->rest, kernel->packing)
                         : widen_expand(&w, kernel->count, TYPE_I32);
    widen_carry(&w, w.count);
    w.remaining = w.carried.items[0].param;
    return w;
}

static void activate(Widener *w, bool needs_mask) {
    Type type = type_like(w->ints, TYPE_I1);
    w->active = needs_mask ? build_convert(&w->body, OP_ACTIVE_MASK, type, w->remaining)
                           : const_bits(w->func, type, 1);
}

static bool fills_vectors(const Widener *w) {
    return !w->handover && poly_is_constant(w->kernel->count) &&
           w->kernel->count->constant % w->lanes == 0 && w->kernel->count->constant > 0;
}

// Steps the pointers and inductions, at the builder.
static void advance(Widener *w) {
    for (uint32_t i = 0; i < w->pointers.count; i++) {
        Value *step = widen_expand(w, w->pointers.items[i].step, TYPE_I32);
        Carried *pointer = &w->carried.items[w->pointers.items[i].carried];
        pointer->next = build_binary(&w->body, OP_PTR_ADD, pointer->param, step);
    }
    for (uint32_t i = 0; i < w->carried.count; i++) {
        Carried *carried = &w->carried.items[i];
        if (value_match(carried->start, OP_IOTA))
            carried->next = build_binary(&w->body, OP_ADD, carried->param, carried->next);
    }
}

void widen_close_loop(Widener *w, Value *go_on, Block *after) {
    Edge *entry = build_jump(&w->before, w->header);
    w->before = builder_at_end(w->before.block);
    if (go_on)
        build_branch(&w->body, go_on, w->header, after);
    else
        build_jump(&w->body, after);
    for (uint32_t i = 0; i < w->carried.count; i++) {
        const Carried *carried = &w->carried.items[i];
        edge_add_arg(entry, carried->start);
        if (go_on)
            edge_add_arg(w->body.block->succs.items[0],
                         carried->next ? carried->next : carried->param);
    }
    w->after = builder_in(w, after);
}

// An ordinary test, for a loop that the loop hardware can't run by elements.
static Value *count_down(Widener *w) {
    w->carried.items[0].next = build_with_int(&w->body, OP_ADD, w->remaining, -(int64_t)w->lanes);
    return build_compare(&w->body, COND_UGT, w->remaining, const_int(w->func, TYPE_I32, w->lanes));
}

static Value *count_elements(Widener *w) {
    Value *lanes = const_int(w->func, TYPE_I32, w->lanes);
    Inst *start = build_inst(&w->before, OP_LOOP_ELEMENTS, (Value *[]){w->count, lanes}, 2,
                             (Type[]){TYPE_I32, TYPE_I32}, 2);
    Inst *end = build_inst(&w->body, OP_LOOP_END, (Value *[]){w->remaining, lanes}, 2,
                           (Type[]){TYPE_I32, TYPE_I1}, 2);
    w->carried.items[0].start = &start->results[0];
    w->carried.items[0].next = &end->results[0];
    return &end->results[1];
}

// Leaves `after` where nothing was found. Gives the round that stops it, and the block that knows
// it.
static Value *widen_search(Widener *w, Node *stop, Block **found) {
    activate(w, !fills_vectors(w));
    Value *mask = widen_mask(w, stop);
    if (!mask)
        return NULL;
    Value *bits = build_convert(&w->body, OP_MASK_BITS, TYPE_I32, mask);
    Value *any = build_compare(&w->body, COND_NE, bits, const_int(w->func, TYPE_I32, 0));
    Block *latch = widen_new_block(w), *none = widen_new_block(w);
    *found = widen_new_block(w);
    build_branch(&w->body, any, *found, latch);
    w->body = builder_in(w, latch);
    advance(w);
    widen_close_loop(w, count_down(w), none);
    Builder b = builder_in(w, *found);
    Value *lane =
        build_with_int(&b, OP_LSHR, build_unary(&b, OP_CTZ, bits), trailing_zeros(w->width / 8));
    return build_binary(&b, OP_ADD, build_binary(&b, OP_SUB, w->count, w->remaining), lane);
}

static Value **widen_counted(Widener *w);

// The second pass for `where`, whose reduction came to `extreme`. Carries on in a new block.
static Value *widen_where(Widener *first, const Reduction *where, Value *extreme) {
    Kernel kernel = *first->kernel;
    const Reduction *record = &kernel.reductions.items[where->extreme];
    Node *term = record->terms.items[0].value, *value = where->terms.items[0].value;
    bool is_float = term->type != TYPE_VOID;
    Range range = range_full(type_bits(extreme->type));
    if (!is_float && !where->takes_last && node_fits(term, record->bits, true))
        range = range_signed(term->bounds.low, term->bounds.high, record->bits);
    Node *best = node_invariant(kernel.graph, extreme, range);
    if (!is_float)
        best = node_wrap(kernel.graph, best, record->bits, record->is_signed);
    Node *match = node_compare(kernel.graph, is_float ? COND_FOEQ : COND_EQ, term, best);
    for (uint32_t i = 0; i < kernel.accesses.count; i++)
        if (kernel.accesses.items[i]->is_store || kernel.inner)
            return widen_fail(first, "it stores while it looks for where an extreme lies");
    if (where->takes_last) {
        Reduction last = {REDUCTION_LAST, where->start, where->next, .bits = where->bits};
        vec_push(first->arena, &last.terms, (Contribution){value, match, false});
        kernel.reductions.items = &last;
        kernel.reductions.count = 1;
        Widener w = widener_new(first->plan, &kernel, kernel.ctx->target->vector_bits / 32,
                                first->after.block);
        Value **results = widen_counted(&w);
        first->after = w.after;
        return results ? results[0] : NULL;
    }
    Builder decide = first->after;
    Widener w = widener_new(first->plan, &kernel, first->lanes, NULL);
    Block *found = NULL, *entry = w.before.block;
    Value *round = widen_search(&w, match, &found);
    if (!round)
        return NULL;
    Block *done = widen_new_block(&w);
    edge_add_arg(build_jump(&w.after, done), where->start);
    w.after = builder_in(&w, found);
    Value *place = widen_in_round(&w, value, where->start->type, round);
    edge_add_arg(build_jump(&w.after, done), place);
    build_branch(&decide,
                 build_compare(&decide, is_float ? COND_FUNE : COND_NE, extreme, record->start),
                 entry, done);
    edge_add_arg(decide.block->succs.items[1], where->start);
    first->after = builder_in(first, done);
    return block_add_param(done, where->start->type);
}

// The sign of an extreme that is zero depends on the order, so the scalar loop then has the last
// word.
static bool retry_if_zero(Widener *w, Value *extreme) {
    for (uint32_t i = 0; i < w->kernel->accesses.count; i++) {
        if (w->kernel->accesses.items[i]->is_store || optimising_for_size(w->kernel->ctx)) {
            remark_advise(w->kernel->remark, "-fno-signed-zeros");
            return widen_fail(w, "which of +0 and -0 wins depends on their order");
        }
    }
    if (!w->plan->retry)
        w->plan->retry = widen_new_block(w);
    Block *next = widen_new_block(w);
    build_branch(
        &w->after,
        build_compare(&w->after, COND_FOEQ, extreme, const_bits(w->func, extreme->type, 0)),
        w->plan->retry, next);
    w->after.block->succs.items[0]->hint = HINT_UNLIKELY;
    w->after.block = next;
    return true;
}

Accumulation **widen_step(Widener *w) {
    const Kernel *kernel = w->kernel;
    Accumulation **states = NEW_ARRAY(w->arena, Accumulation *, kernel->reductions.count + 1);
    if (!widen_stores(w))
        return NULL;
    for (uint32_t i = 0; i < kernel->reductions.count; i++)
        if (!(states[i] = widen_reduction(w, &kernel->reductions.items[i])))
            return NULL;
    advance(w);
    return states;
}

// Gives the reductions' results.
static Value **widen_counted(Widener *w) {
    const Kernel *kernel = w->kernel;
    uint32_t count = kernel->reductions.count;
    bool is_loop = kernel->max_count > w->lanes;
    Value **results = NEW_ARRAY(w->arena, Value *, count + 1);
    activate(w, (is_loop && !kernel->inner) || !fills_vectors(w));
    Accumulation **states = widen_step(w);
    if (!states)
        return NULL;
    Value *go_on = !is_loop ? NULL : w->body.block == w->header ? count_elements(w) : count_down(w);
    widen_close_loop(w, go_on, widen_new_block(w));
    w->plan->is_loop = w->plan->is_loop || is_loop;
    for (uint32_t i = 0; i < count; i++)
        if (kernel->reductions.items[i].kind != REDUCTION_WHERE)
            results[i] = widen_result(w, &kernel->reductions.items[i], states[i]);
    for (uint32_t i = 0; i < count; i++)
        if (kernel->reductions.items[i].is_ordered &&
            kernel->reductions.items[i].kind != REDUCTION_FLOAT_SUM &&
            !retry_if_zero(w, results[i]))
            return NULL;
    for (uint32_t i = 0; i < count; i++) {
        const Reduction *where = &kernel->reductions.items[i];
        if (where->kind == REDUCTION_WHERE &&
            !(results[i] = widen_where(w, where, results[where->extreme])))
            return NULL;
    }
    return results;
}

static bool is_wanted_later(const Plan *plan, Value *const *kept, const Inst *inst) {
    for (; *kept; kept++)
        if (value_inst(*kept) == inst)
            return true;
    for (uint32_t i = 0; i < plan->exits.count; i++)
        for (uint32_t j = 0; j < plan->exits.items[i].edge->args.count; j++)
            if (value_inst(plan->exits.items[i].args[j]) == inst)
                return true;
    return false;
}

void plan_remove_unused(const Plan *plan, Value *const *kept) {
    for (uint32_t i = plan->blocks.count; i-- > 0;)
        FOR_INSTS_BACKWARDS(inst, plan->blocks.items[i])
            if (inst_is_unused(inst) && !inst_has_effect(inst) &&
                !is_wanted_later(plan, kept, inst))
                inst_remove(inst);
}

// Blocks that can run again within the plan are those of its loops.
static void estimate_cycles(Plan *plan) {
    const InnerLoop *inner = plan->kernel->inner;
    unsigned inner_rounds = !inner ? 1
                            : poly_is_constant(inner->rounds)
                                ? (unsigned)MIN(inner->rounds->constant, 1024)
                                : ASSUMED_NESTED_COUNT;
    uint32_t loop_end = 0;
    for (uint32_t i = 0; i < plan->blocks.count; i++) {
        const Block *block = plan->blocks.items[i];
        bool is_inner = false;
        for (uint32_t j = 0; j < block->preds.count; j++) {
            is_inner = is_inner || (inner && i > 1 && block_pred(block, j) == block);
            loop_end =
                MAX(loop_end, block_pred(block, j)->id >= block->id ? block_pred(block, j)->id : 0);
        }
        bool is_step = i == 1 || block->id <= loop_end || (inner && i > 1 && i < 4);
        // An inner loop's counter, test and branch become the loop hardware's.
        *(is_step ? &plan->step_cycles : &plan->set_up_cycles) +=
            is_inner ? (MAX(block_cycles(block), 5) - 3) * inner_rounds + 4 : block_cycles(block);
    }
}

// The kernel for the rounds that whole vectors leave, whose reductions go on from their results.
static const Kernel *kernel_for_rest(const Plan *plan) {
    const Plan *ahead = plan->ahead;
    Kernel *kernel = kernel_copy(plan->kernel);
    kernel->accesses = plan->kernel->accesses;
    kernel->footprints = plan->kernel->footprints;
    kernel->footprint_insts = plan->kernel->footprint_insts;
    if (!ahead->handover->needs_alignment)
        kernel->max_count = (uint64_t)plan_rounds_at_once(ahead) * kernel->packing;
    for (uint32_t i = 0; i < kernel->reductions.count; i++) {
        Reduction *reduction = &kernel->reductions.items[i];
        for (uint32_t j = 0; j < kernel->reductions.count; j++)
            if (ahead->kernel->reductions.items[j].next == reduction->next &&
                ahead->kernel->reductions.items[j].start == plan->kernel->reductions.items[i].start)
                reduction->start = ahead->handover->results[j];
    }
    return kernel;
}

// Leads from the loop of whole vectors into the masked one, or past it if no round is left.
static void follow_whole_vectors(Widener *w, Value **results) {
    Builder b = builder_in(w, w->handover->join);
    Block *first = w->plan->blocks.items[0];
    if (w->handover->spares_last) {
        build_jump(&b, first);
        return;
    }
    Block *done = widen_new_block(w);
    build_branch(&b, build_compare(&b, COND_NE, w->handover->rest, const_int(w->func, TYPE_I32, 0)),
                 first, done);
    Edge *leave = build_jump(&w->after, done);
    for (uint32_t i = 0; i < w->kernel->reductions.count; i++) {
        edge_add_arg(b.block->succs.items[1], w->kernel->reductions.items[i].start);
        edge_add_arg(leave, results[i]);
        results[i] = block_add_param(done, results[i]->type);
    }
    w->after.block = done;
}

static bool plan_widen_masked(Plan *plan) {
    const Kernel *kernel = plan->ahead ? kernel_for_rest(plan) : plan->kernel;
    plan->order = NEW_ARRAY(kernel->graph->arena, unsigned, kernel->accesses.count + 1);
    Widener w = widener_new(plan, kernel, plan->lanes, NULL);
    Value **results = NULL;
    if (kernel->early_exit) {
        Block *found = NULL;
        Value *round = widen_search(&w, kernel->stop, &found);
        if (!round)
            return false;
        Builder none = w.after;
        w.after = builder_in(&w, found);
        widen_exit(&w, kernel->early_exit, round, NULL);
        w.after = none;
        plan->is_loop = true;
    } else if (!(results = widen_counted(&w))) {
        return false;
    }
    if (plan->ahead)
        follow_whole_vectors(&w, results);
    widen_exit(&w, kernel->counted_exit, NULL, results);
    plan_remove_unused(plan, (Value *[]){NULL});
    estimate_cycles(plan);
    return true;
}

// Here and below: blocks that nothing leads to leave the analyses as good as they were.
bool plan_widen(Plan *plan) {
    Func *func = plan->kernel->scev->func;
    uint32_t version = func->cfg_version;
    bool is_done = plan->is_whole ? plan_widen_whole(plan) : plan_widen_masked(plan);
    func->cfg_version = version;
    return is_done;
}

void plan_discard(Plan *plan) {
    while (plan->blocks.count > 0) {
        Func *func = plan->kernel->scev->func;
        uint32_t version = func->cfg_version;
        block_remove(vec_pop(&plan->blocks));
        func->cfg_version = version;
    }
}
