// Decides which counted loops run on the loop hardware, and gives them its operations.
#include <string.h>

#include "cc/ir/build.h"
#include "cc/opt/counted_loop.h"

enum {
    MAX_BODY_INSTS = 800, // beyond this the branch back is sure to be out of reach
    MAX_COUNT_COST = 10,
    MIN_ROUNDS = 3,
};

// That may be the one that holds the count.
static bool clobbers_a_register(const Assembly *assembly) {
    for (uint32_t i = 0; i < assembly->clobber_count; i++)
        if (strcmp(assembly->clobbers[i], "cc") != 0)
            return true;
    return false;
}

static bool body_suits_hardware(const Loop *loop) {
    uint32_t size = 0;
    for (uint32_t i = 0; i < loop->blocks.count; i++) {
        FOR_INSTS(inst, loop->blocks.items[i]) {
            bool is_opaque = inst->op == OP_ASM && clobbers_a_register(inst->assembly);
            if (is_opaque || op_has(inst->op, OP_IS_PINNED) || ++size > MAX_BODY_INSTS)
                return false;
        }
    }
    return !loop_has_call(loop);
}

const TripCount *loop_hardware_count(Scev *scev, const Loop *loop) {
    const LoopHints *hints = &loop->header->hints;
    // A start and an end take eight bytes, where a subtraction and a branch take four.
    if (!scev->ctx->target->hardware_loops || (loop->header->func->symbol->flags & SYMBOL_NAKED) ||
        optimising_for_size(scev->ctx) || hints->is_fallback || loop->children.count > 0 ||
        !body_suits_hardware(loop))
        return NULL;
    const TripCount *count = scev_latch_count(scev, loop);
    if (!count || (count->may_wrap && !hints->count_fits) || count->max_rounds < MIN_ROUNDS)
        return NULL;
    return scev_expansion_cost(scev, count->rounds, loop->preheader) <= MAX_COUNT_COST ? count
                                                                                       : NULL;
}

// A counter that falls by one to zero starts from the count.
static Value *existing_count(Scev *scev, const Loop *loop, const Poly *rounds) {
    for (uint32_t i = 0; i < loop->entry_edge->args.count; i++) {
        Value *start = edge_arg(loop->entry_edge, i);
        if (start->type == TYPE_I32 && scev_at(scev, start, loop->preheader) == rounds)
            return start;
    }
    return NULL;
}

static void place_hardware_loop(Scev *scev, const Loop *loop, const TripCount *count) {
    Value *rounds = existing_count(scev, loop, count->rounds);
    if (!rounds)
        rounds = scev_expand(scev, count->rounds, TYPE_I32, loop->preheader);
    Builder b = builder_at_end(loop->preheader);
    edge_add_arg(loop->entry_edge, build_unary(&b, OP_LOOP_ITERATIONS, rounds));
    Value *args[] = {block_add_param(loop->header, TYPE_I32), const_int(scev->func, TYPE_I32, 1)};
    b = builder_at_end(loop->latch);
    Inst *end = build_inst(&b, OP_LOOP_END, args, 2, (Type[]){TYPE_I32, TYPE_I1}, 2);
    edge_add_arg(loop->back_edge, &end->results[0]);
    loop_set_latch_condition(loop, &end->results[1]);
    loop_remove_dead_code(scev->ctx, loop);
}

static void hardware_loops_run(Context *ctx, Func *func) {
    const LoopVec *loops = &loop_forest(func)->loops;
    for (uint32_t i = 0; i < loops->count; i++) {
        Scev *scev = scev_new(ctx, func);
        const TripCount *count = loop_hardware_count(scev, loops->items[i]);
        if (count)
            place_hardware_loop(scev, loops->items[i], count);
    }
}

const Pass hardware_loops_pass = {"hardware-loops", hardware_loops_run, .needs = SIMPLE_LOOPS};
