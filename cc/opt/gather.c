// Sends all of a function's returns, or all its indirect jumps, through one block.
#include "cc/ir/build.h"
#include "cc/ir/debug_point.h"
#include "cc/opt/cfg.h"

void gather_indirect_jumps(Context *ctx, Func *func) {
    BlockVec targets = {0}, jumps = {0};
    FOR_BLOCKS(block, func) {
        if (block->address_taken)
            vec_push(ctx->scratch, &targets, block);
        if (block->last->op == OP_JUMP_INDIRECT)
            vec_push(ctx->scratch, &jumps, block);
    }
    bool is_gathered = jumps.count <= 1;
    for (uint32_t i = 0; i < targets.count; i++) {
        const Block *target = targets.items[i];
        is_gathered &=
            target->preds.count == 0 ||
            (target->preds.count == 1 && block_pred(target, 0)->last->op == OP_JUMP_INDIRECT);
    }
    if (is_gathered)
        return;
    Block *hub = block_new(func, NULL);
    Builder b = {func, hub, NULL, 0};
    BUILD(&b, OP_JUMP_INDIRECT, TYPE_VOID, block_add_param(hub, TYPE_PTR));
    for (uint32_t i = 0; i < jumps.count; i++) {
        Value *address = inst_arg(jumps.items[i]->last, 0);
        b = (Builder){func, jumps.items[i], NULL, jumps.items[i]->last->loc};
        inst_remove(b.block->last);
        edge_add_arg(build_jump(&b, hub), address);
    }
    for (uint32_t i = 0; i < targets.count; i++) {
        Block *target = targets.items[i], *body = block_split_before(target->first);
        while (target->preds.count > 0)
            edge_redirect(vec_last(&target->preds), body);
        b = builder_at_end(target);
        build_jump(&b, body);
        edge_new(hub, target);
    }
}

void gather_returns(Context *ctx, Func *func) {
    InstVec returns = {0};
    FOR_BLOCKS(block, func)
        if (block->last->op == OP_RETURN)
            vec_push(ctx->scratch, &returns, block->last);
    if (returns.count < 2)
        return;
    Block *exit = block_new(func, NULL);
    for (uint32_t i = 0; i < func->signature->result_count; i++)
        block_add_param(exit, func->signature->results[i].type);
    Builder b = {func, exit, NULL, debug_shared_return(func, &returns)};
    build_op(&b, OP_RETURN, TYPE_VOID, exit->params.items, exit->params.count);
    for (uint32_t i = 0; i < returns.count; i++)
        return_to_jump(returns.items[i], exit);
}

void return_to_jump(Inst *exit, Block *to) {
    exit->op = OP_JUMP;
    if (exit->prev)
        exit->prev->flags &= (uint16_t)~FLAG_TAIL;
    Edge *edge = edge_new(exit->block, to);
    for (uint32_t i = 0; i < exit->arg_count; i++) {
        edge_add_arg(edge, inst_arg(exit, i));
        inst_set_arg(exit, i, NULL);
    }
    exit->arg_count = 0;
}
