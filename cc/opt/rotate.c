// Loop rotation. A loop that tests at the top gets a copy of that test in front as a guard, and the
// original becomes the test at the bottom: one branch a round, and a body that is sure to run.
#include "cc/opt/rotate.h"

#include "cc/analysis/analyses.h"
#include "cc/opt/clone.h"
#include "cc/opt/cost.h"
#include "cc/opt/passes.h"
#include "cc/opt/simplify.h"

enum { MAX_HEADER_SIZE = 16, MAX_HEADER_SIZE_FOR_SIZE = 3 };

static bool leaves_loop(const Loop *loop, const Block *block) {
    return block->last->op == OP_BRANCH &&
           loop_contains(loop, block_succ(block, 0)) != loop_contains(loop, block_succ(block, 1));
}

// Whether the test compares a parameter of the header, or a step from one, with something
// invariant.
static bool tests_counter(const Loop *loop, const Block *block) {
    const Inst *test = value_match(inst_arg(block->last, 0), OP_ICMP);
    for (uint32_t i = 0; test && i < 2; i++) {
        const Value *x = inst_arg(test, i);
        if (value_match(x, OP_ADD) || value_match(x, OP_PTR_ADD))
            x = inst_arg(x->inst, 0);
        if (x->kind != VALUE_PARAM || x->block != loop->header ||
            !loop_is_invariant(loop, inst_arg(test, 1 - i)))
            continue;
        const Inst *step = value_inst(edge_arg(loop->back_edge, x->position));
        if (step && (step->op == OP_ADD || step->op == OP_PTR_ADD) && inst_arg(step, 0) == x)
            return true;
    }
    return false;
}

static bool has_assembly(const Block *block) {
    for (const Inst *inst = block->first; inst; inst = inst->next)
        if (inst->op == OP_ASM)
            return true;
    return false;
}

static bool should_rotate(const Context *ctx, const Loop *loop) {
    const Block *header = loop->header, *latch = loop->latch;
    if (latch == header || !leaves_loop(loop, header) || has_assembly(header))
        return false;
    if (leaves_loop(loop, latch) && (tests_counter(loop, latch) || !tests_counter(loop, header)))
        return false;
    if (optimising_for_size(ctx))
        return cost_of_block(header) <= MAX_HEADER_SIZE_FOR_SIZE && tests_counter(loop, header);
    return cost_of_block(header) <= MAX_HEADER_SIZE;
}

static void rotate(Context *ctx, const DomTree *tree, const Loop *loop) {
    Block *header = loop->header;
    Edge *inward = header->succs.items[!loop_contains(loop, block_succ(header, 0))];
    Block *body = inward->to->preds.count > 1 ? edge_split(inward) : inward->to;
    body->hints = header->hints;
    header->hints = (LoopHints){0};
    Cloner cloner = {.into = header->func, .arena = ctx->scratch, .tree = tree};
    Block *guard = clone_blocks(&cloner, &header, 1, loop->preheader);
    edge_redirect(loop->entry_edge, guard);
    clone_repair_uses(&cloner, &header, 1);
    block_move_after(header, loop->latch);
}

// The forest goes stale, but what is read of each loop stays true: its header's edges only move
// when that loop is rotated.
void loops_rotate(Context *ctx, Func *func, const LoopVec *loops) {
    const DomTree *tree = dom_tree(func);
    for (uint32_t i = 0; i < loops->count; i++)
        rotate(ctx, tree, loops->items[i]);
    simplify_function(ctx, func);
}

static void rotate_run(Context *ctx, Func *func) {
    const LoopForest *forest = loop_forest(func);
    if (forest->loops.count == 0 || func->calls_returns_twice)
        return;
    analyses_prepare(ctx, func, SIMPLE_LOOPS);
    forest = loop_forest(func);
    LoopVec chosen = {0};
    for (uint32_t i = 0; i < forest->loops.count; i++)
        if (should_rotate(ctx, forest->loops.items[i]))
            vec_push(ctx->scratch, &chosen, forest->loops.items[i]);
    loops_rotate(ctx, func, &chosen);
}

const Pass rotate_pass = {"rotate", .run = rotate_run, .needs = DOMINATORS};
