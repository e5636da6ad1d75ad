// Splits an offset that no access can reach into a round part, which a block's accesses share, and
// a rest that each takes as its own. It runs late, since `simplify` would join the two again.
#include "cc/ir/build.h"
#include "cc/opt/passes.h"

// One addition can make a round part of up to this many times the reach.
enum { MOST_STEPS = 256 };

static bool is_accessed(const Value *pointer) {
    for (const Use *use = pointer->uses; use; use = use->next)
        if ((use->user->op == OP_LOAD || use->user->op == OP_STORE) && use == &use->user->args[0])
            return true;
    return false;
}

static void split_offset(Context *ctx, Map *anchors, Inst *sum) {
    Value *base = inst_arg(sum, 0);
    int64_t reach = ctx->target->offset_reach, offset = value_signed(inst_arg(sum, 1));
    if (offset < reach || offset >= MOST_STEPS * reach || !is_accessed(inst_result(sum)))
        return;
    Func *func = sum->block->func;
    MapValue *known = map_slot(ctx->scratch, anchors,
                               (uint64_t)base->id * MOST_STEPS + (uint64_t)(offset / reach));
    Value *anchor = known->pointer;
    if (!anchor || anchor->inst->block != sum->block) {
        Builder b = builder_before(sum);
        known->pointer = anchor =
            build_binary(&b, OP_PTR_ADD, base, const_int(func, TYPE_I32, offset - offset % reach));
    }
    inst_set_arg(sum, 0, anchor);
    inst_set_arg(sum, 1, const_int(func, TYPE_I32, offset % reach));
}

static void far_offsets_run(Context *ctx, Func *func) {
    Map anchors = {0};
    FOR_BLOCKS(block, func)
        FOR_INSTS(inst, block)
            if (inst->op == OP_PTR_ADD && value_is_number(inst_arg(inst, 1)) &&
                value_block(inst_arg(inst, 0)))
                split_offset(ctx, &anchors, inst);
}

const Pass far_offsets_pass = {"far-offsets", .run = far_offsets_run};
