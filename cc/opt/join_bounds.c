// A loop with two bounds, such as `i < length && i < capacity`, gets one exit. It counts down the
// lesser of its two trip counts, and which bound ended it is worked out afterwards.
#include "cc/analysis/poison.h"
#include "cc/ir/debug_point.h"
#include "cc/opt/cfg.h"
#include "cc/opt/counted_loop.h"
#include "cc/opt/rotate.h"
#include "cc/opt/simplify.h"

enum { MAX_TEST_INSTS = 6, MAX_COUNT_COST = 10 };

typedef struct {
    const Loop *loop;
    Block *first_test;
    Value *rounds;
} Join;

static bool only_tests(const Block *block) {
    unsigned size = 0;
    for (const Inst *inst = block->first; inst != block->last; inst = inst->next)
        if (!inst_is_speculatable(inst) || ++size > MAX_TEST_INSTS)
            return false;
    return true;
}

// The exit beside the latch's, if there is just one and both are counted.
static Edge *other_counted_exit(Scev *scev, const Loop *loop) {
    if (loop->children.count > 0 || loop->exits.count != 2 || loop_has_call(loop))
        return NULL;
    Edge *exit = loop->exits.items[loop->exits.items[0]->from == loop->latch];
    return exit->from != loop->latch && scev_latch_count(scev, loop) &&
                   scev_exit_count(scev, loop, exit)
               ? exit
               : NULL;
}

// A test at the top moves to the bottom, next to the other.
static void gather_tests(Context *ctx, Func *func) {
    const LoopVec *loops = &loop_forest(func)->loops;
    LoopVec chosen = {0};
    for (uint32_t i = 0; i < loops->count; i++) {
        Loop *loop = loops->items[i];
        const Edge *exit = other_counted_exit(scev_new(ctx, func), loop);
        if (exit && exit->from == loop->header && only_tests(loop->header))
            vec_push(ctx->scratch, &chosen, loop);
    }
    if (chosen.count > 0) {
        loops_rotate(ctx, func, &chosen);
        analyses_prepare(ctx, func, SIMPLE_LOOPS);
    }
}

static Join plan_join(Scev *scev, const Loop *loop) {
    const Edge *exit = other_counted_exit(scev, loop);
    const Block *latch = loop->latch;
    if (!exit || latch->preds.count != 1 || block_pred(latch, 0) != exit->from ||
        latch->params.count > 0 || !only_tests(latch))
        return (Join){0};
    const TripCount *first = scev_exit_count(scev, loop, exit),
                    *second = scev_latch_count(scev, loop);
    if (first->may_wrap || second->may_wrap)
        return (Join){0};
    const Poly *rounds = poly_operation(&scev->table, OP_UMIN, 32, first->rounds, second->rounds);
    if (!rounds || scev_expansion_cost(scev, rounds, loop->preheader) > MAX_COUNT_COST)
        return (Join){0};
    return (Join){loop, exit->from, scev_expand(scev, rounds, TYPE_I32, loop->preheader)};
}

// The first test moves out of the loop, and the latch's work moves up to take its place.
static void join_exits(const Join *join) {
    const Loop *loop = join->loop;
    Func *func = loop->header->func;
    Block *end = join->first_test, *old_latch = loop->latch;
    Inst *test = value_inst(inst_arg(end->last, 0));
    Block *after = block_split_before(end->last);
    if (test->block == end && value_has_one_use(inst_result(test)))
        inst_place(test, after, after->first);
    Builder b = {func, end, NULL, old_latch->last->loc};
    while (old_latch->first != old_latch->last) {
        Inst *inst = old_latch->first;
        inst->loc = debug_speculated(func, inst->loc, after->last->loc);
        inst_place(inst, end, NULL);
    }
    Value *left = build_with_int(&b, OP_ADD, block_add_param(loop->header, TYPE_I32), -1);
    edge_add_arg(loop->entry_edge, join->rounds);
    edge_add_arg(loop->back_edge, left);
    build_branch(&b, build_compare(&b, COND_NE, left, const_int(func, TYPE_I32, 0)), loop->header,
                 after);
    edge_copy_args(end->succs.items[0], loop->back_edge);
    block_keep_only_edge(old_latch,
                         old_latch->succs.items[old_latch->succs.items[0] == loop->back_edge]);
}

static void join_bounds_run(Context *ctx, Func *func) {
    if (func->calls_returns_twice)
        return;
    gather_tests(ctx, func);
    const LoopVec *loops = &loop_forest(func)->loops;
    VEC(Join) joins = {0};
    for (uint32_t i = 0; i < loops->count; i++) {
        if (other_counted_exit(scev_new(ctx, func), loops->items[i]))
            loop_drop_exit_promises(loops->items[i]);
        Join join = plan_join(scev_new(ctx, func), loops->items[i]);
        if (join.loop)
            vec_push(ctx->scratch, &joins, join);
    }
    for (uint32_t i = 0; i < joins.count; i++)
        join_exits(&joins.items[i]);
    if (joins.count > 0)
        simplify_function(ctx, func);
}

const Pass join_bounds_pass = {"join-bounds", join_bounds_run, .needs = SIMPLE_LOOPS};
