// Turns small branches into `select`. Where both sides of a branch meet again and do little, both
// are run, and a select picks each value passed on. Two tests with a common way out become one
// where that lets them fold, or makes such a diamond. Inner branches go first.
#include "cc/analysis/alias.h"
#include "cc/analysis/effects.h"
#include "cc/analysis/poison.h"
#include "cc/ir/debug_point.h"
#include "cc/opt/cfg.h"
#include "cc/opt/cost.h"
#include "cc/opt/interval_test.h"
#include "cc/opt/numbering.h"
#include "cc/opt/passes.h"
#include "cc/opt/simplify.h"

// The most cycles of both sides and their selects. A loop that becomes one block may be vectorised.
enum {
    USUAL_BUDGET = 5,
    LOOP_BUDGET = 8,
    HINTED_BUDGET = 1,
    MAX_ARM_INSTS = 24,
    MAX_ABSORBED = 100,
    MAX_STATE_USES = 48,
    NEVER = 1000
};

// One way from a branch to the join: straight there, or through a block of its own.
typedef struct {
    Block *block;
    Edge *edge; // into the join
    Inst *store;
} Arm;

static Arm arm_of(Edge *edge) {
    Block *block = edge->to;
    if (block->preds.count > 1 || block->last->op != OP_JUMP || block->params.count > 0 ||
        block->address_taken)
        return (Arm){NULL, edge, NULL};
    Inst *last = block->last->prev;
    bool stores = last && last->op == OP_STORE && access_is_plain(last->access);
    return (Arm){block, block->succs.items[0], stores ? last : NULL};
}

static bool same_expression(const Value *a, const Value *b, unsigned depth) {
    const Inst *x = value_inst(a), *y = value_inst(b);
    if (a == b || !x || !y || depth == 0 || x->flags != y->flags || x->result_count != 1 ||
        !inst_is_speculatable(x) || !insts_are_alike(x, y))
        return a == b;
    for (uint32_t i = 0; i < x->arg_count; i++)
        if (!same_expression(inst_arg(x, i), inst_arg(y, i), depth - 1))
            return false;
    return true;
}

// The instruction of `block` that does what `inst` does, or NULL.
static Inst *counterpart(const Inst *inst, const Block *block) {
    unsigned seen = 0;
    for (Inst *other = block ? block->first : NULL; other && seen++ < MAX_ARM_INSTS;
         other = other->next) {
        bool same = insts_are_alike(inst, other);
        for (uint32_t i = 0; same && i < inst->arg_count; i++)
            same = same_expression(inst_arg(inst, i), inst_arg(other, i), 4);
        if (same)
            return other;
    }
    return NULL;
}

// What both sides do costs nothing more, and is safe.
static unsigned speculation_cost(const Block *block, const Inst *end, const Block *other) {
    unsigned cost = 0, count = 0;
    for (const Inst *inst = block->first; inst != end; inst = inst->next) {
        bool is_load = inst->op == OP_LOAD && !inst_has_effect(inst);
        if (++count > MAX_ARM_INSTS || (!is_load && !inst_is_speculatable(inst)))
            return NEVER;
        if (counterpart(inst, other))
            continue;
        if (is_load &&
            !address_is_dereferenceable(inst_arg(inst, 0), inst_result(inst)->type, inst->access))
            return NEVER;
        cost += cost_in_cycles(inst);
    }
    return cost;
}

static unsigned arm_cost(Arm arm, Arm other) {
    return arm.block
               ? speculation_cost(arm.block, arm.store ? arm.store : arm.block->last, other.block)
               : 0;
}

// Without a floating-point unit, arithmetic on floats is a call.
static bool needs_library(const Context *ctx, const Block *block) {
    for (const Inst *inst = block ? block->first : NULL; inst; inst = inst->next) {
        if (!op_has(inst->op, OP_IS_LANEWISE) || inst->op == OP_SELECT)
            continue;
        Type from = inst_arg(inst, 0)->type, to = inst_result(inst)->type;
        if ((type_is_float(from) && type_bits(from) > ctx->target->float_bits) ||
            (type_is_float(to) && type_bits(to) > ctx->target->float_bits))
            return true;
    }
    return false;
}

// Whether the value becomes the selector of a `switch`, as a state machine's next state does. Such
// a choice is better left a branch, which can be threaded to the case.
static bool reaches_switch(const Value *value, unsigned *budget) {
    for (const Use *use = value->uses; use && *budget > 0; use = use->next, --*budget)
        if (!use->edge && use->user->op == OP_SWITCH)
            return true;
    for (const Use *use = value->uses; use && *budget > 0; use = use->next)
        if (use->edge && use_param(use) != value && reaches_switch(use_param(use), budget))
            return true;
    return false;
}

static unsigned choice_cost(const Context *ctx, const Edge *yes, const Edge *no, uint32_t index) {
    const Value *a = edge_arg(yes, index), *b = edge_arg(no, index);
    unsigned budget = MAX_STATE_USES;
    if (same_expression(a, b, 2))
        return 0;
    if (!optimising_for_size(ctx) && (value_is_number(a) || value_is_number(b)) &&
        reaches_switch(yes->to->params.items[index], &budget))
        return NEVER;
    return a->type == TYPE_I64 ? 2 : 1;
}

static unsigned diamond_cost(const Context *ctx, Arm yes, Arm no) {
    if (yes.edge->to != no.edge->to || !yes.store != !no.store)
        return NEVER;
    if (yes.store && (inst_arg(yes.store, 1)->type != inst_arg(no.store, 1)->type ||
                      !same_expression(inst_arg(yes.store, 0), inst_arg(no.store, 0), 4)))
        return NEVER;
    unsigned cost = arm_cost(yes, no) + arm_cost(no, yes);
    for (uint32_t i = 0; i < yes.edge->args.count; i++)
        cost += choice_cost(ctx, yes.edge, no.edge, i);
    return cost < NEVER && !needs_library(ctx, yes.block) && !needs_library(ctx, no.block) ? cost
                                                                                           : NEVER;
}

static void speculate(Block *from, Block *into) {
    while (from && from->first != from->last) {
        Inst *inst = from->first;
        inst_place(inst, into, into->last);
        inst->loc =
            debug_speculated(into->func, debug_displaced(into->func, inst->loc), into->last->loc);
        inst->calm = 0;
    }
}

// A load is about to run on the other side's paths too, so it may claim only what both sides do.
static void weaken_loads(Block *block, const Block *other) {
    for (Inst *inst = block ? block->first : NULL; inst; inst = inst->next) {
        const Inst *twin = inst->op == OP_LOAD ? counterpart(inst, other) : NULL;
        if (twin)
            access_merge(&inst->access, twin->access);
        else if (inst->op == OP_LOAD)
            value_drop_promises(inst_arg(inst, 0));
    }
}

static Value *choose(Context *ctx, Builder *b, Value *condition, Value *yes, Value *no) {
    return yes == no ? yes : simplified(ctx, build_select(b, condition, yes, no));
}

// Blocks are visited last first, so moving a long one up at each step would take quadratic time.
// It could be no arm anyway, and `simplify` merges it afterwards.
static bool is_worth_absorbing(const Block *block) {
    unsigned count = 0;
    for (const Inst *inst = block->first; inst; inst = inst->next)
        if (++count > MAX_ABSORBED)
            return false;
    return block->preds.count == 1 && !block->address_taken && block->succs.count <= 2;
}

static void flatten(Context *ctx, Block *block, Arm yes, Arm no) {
    Value *condition = inst_arg(block->last, 0);
    weaken_loads(yes.block, no.block);
    weaken_loads(no.block, yes.block);
    speculate(yes.block, block);
    speculate(no.block, block);
    Builder b = builder_before(block->last);
    for (uint32_t i = 0; i < yes.edge->args.count; i++)
        edge_set_arg(yes.edge, i,
                     choose(ctx, &b, condition, edge_arg(yes.edge, i), edge_arg(no.edge, i)));
    if (yes.store) {
        inst_set_arg(yes.store, 1,
                     choose(ctx, &b, condition, inst_arg(yes.store, 1), inst_arg(no.store, 1)));
        access_merge(&yes.store->access, no.store->access);
        inst_place(yes.store, block, block->last);
        inst_remove(no.store);
    }
    block_keep_only_edge(block, block->succs.items[0]);
    if (no.block)
        block_remove(no.block);
    while (block->last->op == OP_JUMP && is_worth_absorbing(block_succ(block, 0)))
        block_merge_successor(block);
}

static bool convert_diamond(Context *ctx, Block *block, unsigned budget) {
    Edge *first = block->succs.items[0], *second = block->succs.items[1];
    Arm yes = arm_of(first), no = arm_of(second);
    if (diamond_cost(ctx, yes, no) > (first->hint || second->hint ? HINTED_BUDGET : budget))
        return false;
    flatten(ctx, block, yes, no);
    return true;
}

// `block` goes to `next` by its edge `side`, and both have an edge to one place. Gives the index of
// that edge in `next`, or -1.
static int common_way_out(const Block *block, unsigned side) {
    const Block *next = block_succ(block, side);
    if (next->preds.count > 1 || next->last->op != OP_BRANCH || next->params.count > 0 ||
        next == block)
        return -1;
    const Edge *out = block->succs.items[!side];
    return edges_agree(out, next->succs.items[0])   ? 0
           : edges_agree(out, next->succs.items[1]) ? 1
                                                    : -1;
}

static bool tests_fold(const Block *block, unsigned side, unsigned out) {
    const Block *next = block_succ(block, side);
    Interval a, b, both;
    return interval_of(inst_arg(block->last, 0), side == 1, &a) &&
           interval_of(inst_arg(next->last, 0), out == 0, &b) && interval_union(a, b, &both);
}

static bool join_tests(Context *ctx, Block *block, unsigned side, unsigned budget) {
    int out = common_way_out(block, side);
    Block *next = block_succ(block, side);
    if (out < 0 || needs_library(ctx, next))
        return false;
    unsigned cost = speculation_cost(next, next->last, NULL);
    if (!(cost <= 2 && tests_fold(block, side, (unsigned)out))) {
        // The shared block would be a side of the diamond once this branch has let go of it.
        Arm kept = arm_of(next->succs.items[!out]), shared = {NULL, next->succs.items[out], NULL};
        if (cost + 2 + diamond_cost(ctx, kept, shared) > budget)
            return false;
    }
    Value *first = inst_arg(block->last, 0), *second = inst_arg(next->last, 0);
    Builder b = builder_before(next->last);
    Value *leaves = const_bits(b.func, TYPE_I1, out == 0);
    inst_set_arg(next->last, 0,
                 choose(ctx, &b, first, side == 0 ? second : leaves, side == 0 ? leaves : second));
    for (Inst *inst = next->first; inst; inst = inst->next)
        inst->calm = 0;
    weaken_loads(next, NULL);
    block_keep_only_edge(block, block->succs.items[side]);
    block_merge_successor(block);
    return true;
}

static bool may_vectorise(const Loop *loop) {
    bool steps_through_memory = false;
    for (uint32_t i = 0; i < loop->blocks.count; i++)
        for (const Inst *inst = loop->blocks.items[i]->first; inst; inst = inst->next) {
            if (op_has(inst->op, OP_HAS_EFFECT) || inst->op == OP_SWITCH)
                return false;
            steps_through_memory |=
                op_has(inst->op, OP_HAS_ACCESS) && !loop_is_invariant(loop, inst_arg(inst, 0));
        }
    return steps_through_memory;
}

// Says whether there were any.
static bool convert_branches(Context *ctx, Func *func) {
    if (!func->entry->next)
        return false;
    analyses_prepare(ctx, func, LOOPS);
    const DomTree *tree = dom_tree(func);
    const LoopForest *forest = loop_forest(func);
    bool *is_tight = NEW_ARRAY(ctx->scratch, bool, forest->loops.count);
    for (uint32_t i = 0; i < forest->loops.count && ctx->options.vectorise; i++) {
        const Loop *loop = forest->loops.items[i];
        is_tight[i] = loop->children.count == 0 && loop->exits.count == 1 && may_vectorise(loop);
    }
    uint32_t version = func->cfg_version;
    for (uint32_t i = tree->count; i-- > 0;) {
        Block *block = tree->order[i];
        const Loop *loop = loop_of(forest, block);
        unsigned budget = loop && is_tight[loop->id] ? LOOP_BUDGET : USUAL_BUDGET;
        while (block->func && block->last->op == OP_BRANCH &&
               (convert_diamond(ctx, block, budget) || join_tests(ctx, block, 0, budget) ||
                join_tests(ctx, block, 1, budget)))
            continue;
    }
    return func->cfg_version != version;
}

static void if_convert_run(Context *ctx, Func *func) {
    for (unsigned round = 0; round < 3 && convert_branches(ctx, func); round++)
        simplify_function(ctx, func);
}

const Pass if_convert_pass = {"if-convert", .run = if_convert_run};
