// Moves what does not change in a loop to its preheader, from the inside out.
#include "cc/opt/hoist.h"

#include "cc/analysis/analyses.h"
#include "cc/analysis/effects.h"
#include "cc/analysis/poison.h"
#include "cc/ir/build.h"
#include "cc/ir/debug_point.h"
#include "cc/opt/passes.h"
#include "cc/opt/slots.h"

// Whether a cycle within the loop comes back to the block.
static bool heads_inner_cycle(const Hoister *h, const Block *block) {
    for (uint32_t i = 0; block != h->loop->header && i < block->preds.count; i++)
        if (dom_rank(h->tree, block_pred(block, i)) >= dom_rank(h->tree, block))
            return true;
    return false;
}

static bool heads_endless_cycle(const Hoister *h, const Block *block) {
    const Loop *inner = loop_of(h->loop->forest, block);
    return heads_inner_cycle(h, block) && (inner->header != block || !loop_promises_end(inner));
}

static void survey_loop(Hoister *h, const Loop *loop) {
    h->loop = loop;
    h->accesses.count = 0;
    h->may_stop = h->has_volatile = false;
    for (uint32_t i = 0; i < loop->blocks.count && h->accesses.count <= MAX_ACCESSES; i++) {
        h->may_stop |= heads_endless_cycle(h, loop->blocks.items[i]);
        for (Inst *inst = loop->blocks.items[i]->first; inst; inst = inst->next) {
            if (op_has(inst->op, OP_MAY_READ | OP_MAY_WRITE | OP_HAS_EFFECT)) {
                vec_push(h->ctx->scratch, &h->accesses, inst);
                h->may_stop |= inst_may_not_return(inst);
                h->has_volatile |= inst_is_volatile_access(inst);
            }
        }
    }
    h->may_stop |= h->accesses.count > MAX_ACCESSES;
    Block *floor = loop->latch;
    for (uint32_t i = 0; i < loop->exits.count; i++)
        floor = dom_common(h->tree, floor, loop->exits.items[i]->from);
    h->floor = floor;
}

static bool has_invariant_args(const Hoister *h, const Inst *inst) {
    for (uint32_t i = 0; i < inst->arg_count; i++)
        if (!loop_is_invariant(h->loop, inst_arg(inst, i)))
            return false;
    return true;
}

static bool is_never_written(Hoister *h, const Inst *load) {
    MemRef ref = mem_ref_of(load);
    if (h->accesses.count > MAX_ACCESSES)
        return mem_ref_is_constant(&ref);
    for (uint32_t i = 0; i < h->accesses.count; i++)
        if (h->accesses.items[i]->block && alias_may_write(&h->aliases, h->accesses.items[i], &ref))
            return false;
    return true;
}

static bool writes_nothing(const Hoister *h) {
    for (uint32_t i = 0; i < h->accesses.count; i++)
        if (inst_may_write(h->accesses.items[i]))
            return false;
    return h->accesses.count <= MAX_ACCESSES;
}

// `is_sure` says that the instruction runs whenever the loop is entered.
static bool can_hoist(Hoister *h, const Inst *inst, bool is_sure) {
    if (!has_invariant_args(h, inst))
        return false;
    if (inst_is_speculatable(inst))
        return true;
    if (inst_has_effect(inst) || op_has(inst->op, OP_IS_PINNED))
        return false;
    if (inst->op == OP_LOAD)
        return (is_sure || address_is_dereferenceable(inst_arg(inst, 0), inst_result(inst)->type,
                                                      inst->access)) &&
               is_never_written(h, inst);
    return is_sure && (!inst_may_read(inst) || (inst->op == OP_CALL && writes_nothing(h)));
}

static bool is_invariant_variable(const Hoister *h, const Value *value) {
    return !value_is_number(value) && loop_is_invariant(h->loop, value);
}

// Makes `(x op a) op b` into `x op (a op b)` where `a` and `b` are invariant. A sum that is
// compared keeps its shape, since a trip count may rest on its no-wrap flags.
static void regroup_invariants(const Hoister *h, Inst *inst) {
    if (!op_has(inst->op, OP_IS_ASSOCIATIVE) || inst_result(inst)->type != TYPE_I32)
        return;
    unsigned outer_side = is_invariant_variable(h, inst_arg(inst, 1));
    Value *b = inst_arg(inst, outer_side), *nested = inst_arg(inst, !outer_side);
    Inst *inner = value_has_one_use(nested) ? value_match(nested, inst->op) : NULL;
    if (!inner || !is_invariant_variable(h, b) || loop_is_invariant(h->loop, nested) ||
        !value_has_one_use(inst_result(inst)) || inst_result(inst)->uses->user->op == OP_ICMP)
        return;
    unsigned inner_side = is_invariant_variable(h, inst_arg(inner, 1));
    if (!is_invariant_variable(h, inst_arg(inner, inner_side)))
        return;
    Builder outside = builder_at_end(h->loop->preheader);
    inst_set_arg(inst, outer_side,
                 build_binary(&outside, inst->op, inst_arg(inner, inner_side), b));
    inst_set_arg(inst, !outer_side, inst_arg(inner, !inner_side));
    inst->flags = 0;
    inst_remove(inner);
}

// What a rare path computes is better left there than kept in a register all along.
static void move_to_preheader(const Loop *loop, Inst *inst) {
    if (inst->op == OP_LOAD)
        value_drop_promises(inst_arg(inst, 0));
    inst_place(inst, loop->preheader, loop->preheader->last);
    Func *func = loop->header->func;
    inst->loc = debug_speculated(func, debug_displaced(func, inst->loc), inst->next->loc);
}

static void hoist_invariants(Hoister *h) {
    const Loop *loop = h->loop;
    bool may_have_stopped = false;
    for (uint32_t i = 0; i < loop->blocks.count; i++) {
        Block *block = loop->blocks.items[i];
        bool is_own = loop_of(loop->forest, block) == loop;
        bool is_worthwhile =
            is_own && (dom_dominates(h->tree, block, loop->latch) ||
                       block_frequency(block) * 2ULL >= block_frequency(loop->preheader) * 3ULL);
        bool always_runs = dom_dominates(h->tree, block, h->floor);
        // What follows an inner cycle may be listed before some of that cycle's blocks.
        may_have_stopped |= (h->may_stop || h->has_volatile) && heads_inner_cycle(h, block);
        FOR_INSTS(inst, block) {
            if (is_worthwhile)
                regroup_invariants(h, inst);
            if (is_worthwhile && can_hoist(h, inst, always_runs && !may_have_stopped))
                move_to_preheader(loop, inst);
            else
                may_have_stopped |= inst_may_not_return(inst) || inst_is_volatile_access(inst);
        }
    }
}

static void hoist_run(Context *ctx, Func *func) {
    if (loop_forest(func)->loops.count == 0 || func->calls_returns_twice)
        return;
    analyses_prepare(ctx, func, SIMPLE_LOOPS);
    const LoopForest *forest = loop_forest(func);
    Hoister h = {ctx, func, dom_tree(func), .aliases = {.func = func, .arena = ctx->scratch}};
    for (uint32_t i = 0; i < forest->loops.count; i++) {
        survey_loop(&h, forest->loops.items[i]);
        hoist_invariants(&h);
        hoist_places(&h);
    }
    if (h.made_slots)
        promote_slots(ctx, func);
}

const Pass hoist_pass = {"hoist", .run = hoist_run, .needs = DOMINATORS};
