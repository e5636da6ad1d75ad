// Calls in tail position. One of the function itself becomes a jump to its start; the others are
// marked, for the back end to make a jump where the arguments allow. Either needs the frame to be
// dead, so no address within it may have escaped.
#include "cc/analysis/alias.h"
#include "cc/opt/inline.h"
#include "cc/opt/passes.h"
#include "cc/opt/simplify.h"

static bool frame_is_private(Context *ctx, const Func *func) {
    for (uint32_t i = 0; i < func->signature->param_count; i++)
        if (func->signature->params[i].copy_size)
            return false;
    for (uint32_t i = 0; i < func->slots.count; i++) {
        Value *address = func->slots.items[i]->address;
        if (address->uses && (alias_pointer_uses(address, ctx->scratch) & USE_ESCAPES))
            return false;
    }
    for (const Block *block = func->entry; block; block = block->next)
        for (const Inst *inst = block->first; inst; inst = inst->next)
            if (inst->op == OP_ALLOCA || inst->op == OP_VA_START || inst->op == OP_FRAME_ADDRESS ||
                inst->op == OP_RETURN_ADDRESS)
                return false;
    return !func->calls_returns_twice && !func->signature->is_variadic;
}

// The call whose results the block returns, itself or by a jump to a bare return; or NULL.
static Inst *tail_call_of(const Block *block) {
    Inst *call = block->last->prev;
    const Edge *edge = block->last->op == OP_JUMP ? block->succs.items[0] : NULL;
    const Inst *exit = edge ? edge->to->first : block->last;
    if (!call || call->op != OP_CALL || exit->op != OP_RETURN ||
        (exit->arg_count > 0 && exit->arg_count != call->result_count))
        return NULL;
    for (uint32_t i = 0; i < exit->arg_count; i++) {
        const Value *value = inst_arg(exit, i);
        if (edge && value->kind == VALUE_PARAM && value->block == edge->to)
            value = edge_arg(edge, value->position);
        if (value != &call->results[i] || call->signature->results[i].in_fp_registers !=
                                              block->func->signature->results[i].in_fp_registers)
            return NULL;
    }
    for (uint32_t i = 0; i < call->signature->param_count; i++)
        if (call->signature->params[i].copy_size)
            return NULL;
    return call;
}

static InstVec find_tail_calls(Context *ctx, const Func *func, bool only_recursive) {
    InstVec calls = {0};
    for (const Block *block = func->entry; block; block = block->next) {
        Inst *call = tail_call_of(block);
        if (call && (!only_recursive ||
                     (inst_callee(call) == func->symbol && inline_signatures_match(call, func))))
            vec_push(ctx->scratch, &calls, call);
    }
    if (calls.count > 0 && !frame_is_private(ctx, func))
        calls.count = 0;
    return calls;
}

// What `restrict` promised held for one call only. The tags are worked out again from the loop.
static void tail_recursion_run(Context *ctx, Func *func) {
    InstVec calls = symbol_is_final(func->symbol) ? find_tail_calls(ctx, func, true) : (InstVec){0};
    if (calls.count == 0)
        return;
    Block *header = block_split_before(func->entry->first);
    Builder b = builder_at_end(func->entry);
    Edge *first = build_jump(&b, header);
    for (uint32_t i = 0; i < func->entry->params.count; i++) {
        Value *param = func->entry->params.items[i];
        value_replace_uses(param, block_add_param(header, param->type));
        edge_add_arg(first, param);
    }
    for (uint32_t c = 0; c < calls.count; c++) {
        Inst *call = calls.items[c];
        b = (Builder){func, call->block, NULL, call->loc};
        inst_remove(b.block->last);
        Edge *again = build_jump(&b, header);
        for (uint32_t i = 0; i < header->params.count; i++)
            edge_add_arg(again, inst_arg(call, i + 1));
        inst_remove(call);
    }
    FOR_BLOCKS(block, func)
        for (Inst *inst = block->first; inst; inst = inst->next)
            if (op_has(inst->op, OP_HAS_ACCESS))
                inst->access.scope = inst->access.base = 0;
    simplify_function(ctx, func);
}

static void tail_calls_run(Context *ctx, Func *func) {
    InstVec calls = find_tail_calls(ctx, func, false);
    for (uint32_t c = 0; c < calls.count; c++) {
        Inst *call = calls.items[c];
        call->flags |= FLAG_TAIL;
        if (call->next->op == OP_RETURN)
            continue;
        Value **results = NEW_ARRAY(ctx->scratch, Value *, call->result_count);
        for (uint32_t i = 0; i < call->result_count; i++)
            results[i] = &call->results[i];
        Builder b = {func, call->block, NULL, call->loc};
        inst_remove(call->next);
        build_op(&b, OP_RETURN, TYPE_VOID, results, func->signature->result_count);
    }
    if (calls.count > 0)
        func_remove_unreachable(func, ctx->scratch);
}

const Pass tail_recursion_pass = {"tail-recursion", .run = tail_recursion_run};
const Pass tail_calls_pass = {"tail-calls", .run = tail_calls_run};
