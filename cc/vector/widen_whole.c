// A loop of whole vectors, which runs ahead of the masked one and leaves it the last few rounds.
// With no mask to honour it can interleave, use the halves of lanes, and walk down through memory
// a vector at a time. If a pointer lacks the alignment that this needs, it runs no round at all.
#include "cc/vector/widen.h"

#include "cc/vector/legal.h"

enum { WORD_BYTES = 4 };

static bool walks_down(const Kernel *kernel) {
    bool any = false;
    for (uint32_t i = 0; i < kernel->accesses.count; i++) {
        const Access *access = kernel->accesses.items[i];
        // Lanes that store to one place must keep the order of their rounds.
        if (poly_equals(access->step, 0) && !access->is_store)
            continue;
        if (access->index || !poly_equals(access->step, -access_size(access)))
            return false;
        any = true;
    }
    return any;
}

static Value *zero_unless_aligned(Widener *w, Builder *b, Value *steps) {
    Value *bits = NULL, *zero = const_int(w->func, TYPE_I32, 0);
    for (uint32_t i = 0; i < w->must_be_aligned.count; i++) {
        Value *own = build_convert(b, OP_PTRTOINT, TYPE_I32,
                                   widen_expand(w, w->must_be_aligned.items[i], TYPE_PTR));
        bits = bits ? build_binary(b, OP_OR, bits, own) : own;
    }
    bits = build_with_int(b, OP_AND, bits, WORD_BYTES - 1);
    return build_select(b, build_compare(b, COND_EQ, bits, zero), steps, zero);
}

// Gives the number of steps. The last round is spared if the accesses reach into the next one's
// data.
static Value *divide_rounds(Widener *w, Builder *b, Handover *handover) {
    unsigned at_once = plan_rounds_at_once(w->plan), shift = trailing_zeros(at_once);
    Value *rounds = widen_expand(w, w->kernel->rounds, TYPE_I32);
    handover->spares_last = w->reads_gaps || w->kernel->reads_gaps;
    handover->needs_alignment = w->must_be_aligned.count > 0;
    Value *steps = handover->spares_last ? build_with_int(b, OP_ADD, rounds, -1) : rounds;
    steps = build_with_int(b, OP_LSHR, steps, shift);
    steps = handover->needs_alignment ? zero_unless_aligned(w, b, steps) : steps;
    handover->done = build_with_int(b, OP_SHL, steps, shift);
    handover->rest = handover->needs_alignment || handover->spares_last
                         ? build_binary(b, OP_SUB, rounds, handover->done)
                         : build_with_int(b, OP_AND, rounds, at_once - 1);
    return steps;
}

// Gives the parameter of the join that is `skipped` if no step ran, and otherwise `left`.
static Value *merge(Edge *skip, Edge *leave, Value *skipped, Value *left) {
    edge_add_arg(skip, skipped);
    edge_add_arg(leave, left);
    return block_add_param(skip->to, left->type);
}

static void hand_over(Widener *w, Edge *skip, Accumulation *const *states, Handover *handover) {
    const Kernel *kernel = w->kernel;
    Value **results = handover->results =
        NEW_ARRAY(w->arena, Value *, kernel->reductions.count + 1);
    for (uint32_t i = 0; i < kernel->reductions.count; i++)
        results[i] = widen_result(w, &kernel->reductions.items[i], states[i]);
    Edge *leave = build_jump(&w->after, handover->join);
    for (uint32_t i = 0; i < kernel->reductions.count; i++)
        results[i] = merge(skip, leave, kernel->reductions.items[i].start, results[i]);
    for (uint32_t i = 0; i < w->pointers.count; i++) {
        const Pointer *pointer = &w->pointers.items[i];
        const Carried *carried = &w->carried.items[pointer->carried];
        LeftPointer left = {*pointer, merge(skip, leave, carried->start, carried->next)};
        vec_push(w->arena, &handover->pointers, left);
    }
}

static void estimate_cycles(Widener *w, const Handover *handover) {
    Plan *plan = w->plan;
    plan_remove_unused(plan, (Value *[]){handover->done, handover->rest, NULL});
    for (uint32_t i = 0; i < plan->blocks.count; i++)
        if (plan->blocks.items[i] != w->header)
            plan->set_up_cycles += block_cycles(plan->blocks.items[i]);
    plan->step_cycles = counted_block_cycles(w->header);
}

bool plan_widen_whole(Plan *plan) {
    const Kernel *kernel = plan->kernel;
    Arena *arena = kernel->graph->arena;
    Builder entry = {kernel->scev->func, block_new(kernel->scev->func, NULL), NULL,
                     kernel->remark->loc};
    vec_push(arena, &plan->blocks, entry.block);
    plan->order = NEW_ARRAY(arena, unsigned, kernel->accesses.count + 1);
    Widener w = widener_new(plan, kernel, plan->lanes, NULL);
    Block *set_up = w.before.block;
    w.is_descending = walks_down(kernel);
    w.active = const_bits(w.func, type_like(w.ints, TYPE_I1), 1);
    Accumulation **states = widen_step(&w);
    // A gap in a group of paired rounds reaches past the one round that is spared.
    if (!states || (kernel->pairs_rounds && w.reads_gaps))
        return false;
    Handover *handover = plan->handover = NEW(arena, Handover);
    Value *steps = w.carried.items[0].start = divide_rounds(&w, &entry, handover);
    w.count = build_with_int(&w.before, OP_SHL, steps, trailing_zeros(plan->lanes));
    Value *left = w.carried.items[0].next = build_with_int(&w.body, OP_ADD, w.remaining, -1);
    widen_close_loop(&w, build_compare(&w.body, COND_NE, left, const_int(w.func, TYPE_I32, 0)),
                     widen_new_block(&w));
    handover->join = widen_new_block(&w);
    build_branch(&entry, build_compare(&entry, COND_NE, steps, const_int(w.func, TYPE_I32, 0)),
                 set_up, handover->join);
    hand_over(&w, entry.block->succs.items[1], states, handover);
    estimate_cycles(&w, handover);
    return true;
}
