#include "cc/vector/reroll/reroll.h"

#include "cc/analysis/analyses.h"
#include "cc/ir/close.h"
#include "cc/vector/vectorise.h"

enum {
    MAX_BODY = 600,
    MAX_REROLLED = 64, // each costs a new analysis of the function
};

// A quick look for several accesses, none of which moves on by just its own size.
static bool may_be_unrolled(Context *ctx, const Loop *loop) {
    LoopHints hints = loop->header->hints;
    if (loop->children.count > 0 || loop->exits.count != 1 || hints.no_vectorise ||
        hints.unroll != 0 || hints.independent || loop->blocks.count > 4 * MAX_COPIES)
        return false;
    Scev *scev = scev_new(ctx, loop->header->func);
    unsigned size = 0, striding = 0;
    for (uint32_t i = 0; i < loop->blocks.count; i++) {
        FOR_INSTS(inst, loop->blocks.items[i]) {
            Recurrence address;
            if (++size > MAX_BODY || op_has(inst->op, OP_HAS_EFFECT | OP_IS_PINNED))
                return false;
            if ((inst->op != OP_LOAD && inst->op != OP_STORE) ||
                !scev_recurrence(scev, inst_arg(inst, 0), loop, &address))
                continue;
            int64_t bytes = mem_ref_of(inst).size;
            if (poly_equals(address.step, bytes) || poly_equals(address.step, -bytes))
                return false;
            striding += !poly_equals(address.step, 0);
        }
    }
    return striding >= 2 && scev_latch_count(scev, loop);
}

// As scalar code the unrolled loop may well be the faster, so for speed vectors must follow.
static bool reroll_loop(Context *ctx, const Loop *loop) {
    if (!may_be_unrolled(ctx, loop) ||
        !ir_close_exits(loop->blocks.items, loop->blocks.count, ctx->scratch))
        return false;
    Scev *scev = scev_new(ctx, loop->header->func);
    for (unsigned copies = MAX_COPIES; copies >= 2 && scev_latch_count(scev, loop); copies--) {
        Round round = {.all = {.assumed = {.scev = scev, .loop = loop}}, .copies = copies};
        Region region;
        Dependences dependences;
        if (!round_find(&round) || !region_find(&round, &region) ||
            !order_find_tests(&round, &region, &dependences))
            continue;
        bool keeps_old_code = !region.is_idle_otherwise || dependences.tests.count > 0;
        if (optimising_for_size(ctx) ? keeps_old_code : !vectorise_would_take(ctx, loop))
            return false;
        reroll_build(&round, &region, &dependences);
        return true;
    }
    return false;
}

static void reroll_run(Context *ctx, Func *func) {
    vectorise_reshape_loops(ctx, func, reroll_loop, MAX_REROLLED);
}

const Pass reroll_pass = {"reroll", reroll_run, .needs = SIMPLE_LOOPS};
