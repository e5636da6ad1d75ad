// Unswitching. A small innermost loop that branches on something invariant becomes two loops, one
// for each outcome, and the test is made once in front.
#include "cc/analysis/analyses.h"
#include "cc/ir/close.h"
#include "cc/opt/cfg.h"
#include "cc/opt/clone.h"
#include "cc/opt/cost.h"
#include "cc/opt/passes.h"
#include "cc/opt/simplify.h"

enum { MAX_LOOP_SIZE = 40, MAX_GROWTH = 160, MAX_ROUNDS = 2 };

static bool has_call(const Loop *loop) {
    for (uint32_t i = 0; i < loop->blocks.count; i++)
        for (const Inst *inst = loop->blocks.items[i]->first; inst; inst = inst->next)
            if (inst->op == OP_CALL || inst->op == OP_ASM)
                return true;
    return false;
}

static Block *invariant_branch(const Loop *loop) {
    for (uint32_t i = 0; i < loop->blocks.count; i++) {
        Block *block = loop->blocks.items[i];
        if (block->last->op == OP_BRANCH && !value_is_constant(inst_arg(block->last, 0)) &&
            loop_is_invariant(loop, inst_arg(block->last, 0)) &&
            block_frequency(block) >= block_frequency(loop->header) / 2)
            return block;
    }
    return NULL;
}

static void unswitch(Context *ctx, const Loop *loop, Block *fork) {
    Func *func = fork->func;
    if (!ir_close_exits(loop->blocks.items, loop->blocks.count, ctx->scratch) ||
        !loop_is_invariant(loop, inst_arg(fork->last, 0)))
        return;
    Value *condition = inst_arg(fork->last, 0);
    Cloner cloner = {.into = func, .arena = ctx->scratch};
    clone_set_value(&cloner, condition, const_bits(func, TYPE_I1, 0));
    clone_blocks(&cloner, loop->blocks.items, loop->blocks.count, vec_last(&loop->blocks));
    FOR_USES(use, condition)
        if (loop_contains(loop, use->user->block))
            use_set(use, const_bits(func, TYPE_I1, 1));

    Block *when_true = block_split_before(loop->preheader->last),
          *when_false = block_new(func, when_true);
    Builder b = {func, when_false, NULL, fork->last->loc};
    build_op(&b, OP_JUMP, TYPE_VOID, NULL, 0);
    edge_copy_args(edge_new(when_false, clone_block(&cloner, loop->header)), loop->entry_edge);
    // The loop might never have reached the test, and then the condition may be poison.
    b.block = loop->preheader;
    build_branch(&b, fork == loop->header ? condition : build_unary(&b, OP_FREEZE, condition),
                 when_true, when_false);
}

static bool unswitch_round(Context *ctx, Func *func, unsigned *growth) {
    analyses_prepare(ctx, func, LOOPS);
    const LoopForest *forest = loop_forest(func);
    bool any = false;
    for (uint32_t i = 0; i < forest->loops.count; i++)
        any |=
            forest->loops.items[i]->children.count == 0 && invariant_branch(forest->loops.items[i]);
    if (!any)
        return false;
    analyses_prepare(ctx, func, SIMPLE_LOOPS);
    forest = loop_forest(func);
    unsigned scale = ctx->options.level == LEVEL_O3 ? 2 : 1;
    BlockVec forks = {0};
    for (uint32_t i = 0; i < forest->loops.count; i++) {
        const Loop *loop = forest->loops.items[i];
        Block *fork = loop->children.count == 0 && !has_call(loop) ? invariant_branch(loop) : NULL;
        unsigned size = fork ? cost_of_blocks(&loop->blocks) : 0;
        if (fork && size <= MAX_LOOP_SIZE * scale && *growth + size <= MAX_GROWTH * scale) {
            *growth += size;
            vec_push(ctx->scratch, &forks, fork);
        }
    }
    for (uint32_t i = 0; i < forks.count; i++)
        unswitch(ctx, loop_of(forest, forks.items[i]), forks.items[i]);
    simplify_function(ctx, func);
    return forks.count > 0;
}

static void unswitch_run(Context *ctx, Func *func) {
    unsigned growth = 0;
    for (unsigned round = 0;
         round < MAX_ROUNDS && !func->calls_returns_twice && unswitch_round(ctx, func, &growth);
         round++)
        continue;
}

const Pass unswitch_pass = {"unswitch", .run = unswitch_run};
