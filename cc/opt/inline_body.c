// Weighs a function's body, and copies it into a caller.
#include "cc/ir/eval.h"
#include "cc/opt/cfg.h"
#include "cc/opt/clone.h"
#include "cc/opt/cost.h"
#include "cc/opt/inline.h"
#include "cc/support/bitset.h"

BodySummary inline_summarise(const Func *func) {
    BodySummary summary = {.cannot_be_copied = func->calls_returns_twice};
    for (const Block *block = func->entry; block; block = block->next) {
        summary.cannot_be_copied |=
            block->last->op == OP_JUMP_INDIRECT || (block->address_taken && block->preds.count > 0);
        for (const Inst *inst = block->first; inst; inst = inst->next) {
            summary.size += cost_of_inst(inst);
            summary.has_call |= inst->op == OP_CALL;
            summary.cannot_be_copied |= inst->op == OP_VA_START ||
                                        (inst->op == OP_CALL && inst_callee(inst) == func->symbol);
            summary.is_awkward |= inst->op == OP_ALLOCA || inst->op == OP_RETURN_ADDRESS ||
                                  inst->op == OP_FRAME_ADDRESS ||
                                  (inst->op == OP_ASM && inst->assembly->defines_symbol);
        }
    }
    for (uint32_t i = 0; i < func->slots.count; i++)
        if (func->slots.items[i]->address->uses)
            summary.frame_bytes += MIN(func->slots.items[i]->size, 1U << 20);
    return summary;
}

bool inline_signatures_match(const Inst *call, const Func *callee) {
    const Signature *given = call->signature, *taken = callee->signature;
    if (given->is_non_secure || given->param_count < taken->param_count ||
        given->result_count != taken->result_count)
        return false;
    for (uint32_t i = 0; i < taken->param_count; i++)
        if (given->params[i].type != taken->params[i].type ||
            given->params[i].copy_size != taken->params[i].copy_size)
            return false;
    for (uint32_t i = 0; i < taken->result_count; i++)
        if (given->results[i].type != taken->results[i].type)
            return false;
    return true;
}

// What the estimate knows of a value of the callee.
typedef enum { HOLDS_UNKNOWN, HOLDS_NUMBER, HOLDS_SLOT_ADDRESS } Holding;

typedef struct {
    uint64_t bits;
    Holding holds;
} Known;

static Known known_of(const Known *known, const Value *value) {
    return value_is_number(value) ? (Known){value->bits, HOLDS_NUMBER} : known[value->id];
}

// Accesses to the caller's variables are likely to become moves.
static unsigned estimate_inst(Known *known, const Inst *inst) {
    if (inst->arg_count > 0 && known[inst_arg(inst, 0)->id].holds == HOLDS_SLOT_ADDRESS) {
        if (inst->op == OP_PTR_ADD && value_is_number(inst_arg(inst, 1)))
            known[inst_result(inst)->id].holds = HOLDS_SLOT_ADDRESS;
        if (inst->op == OP_LOAD || inst->op == OP_STORE)
            return 0;
    }
    if (!op_has(inst->op, OP_IS_LANEWISE))
        return cost_of_inst(inst);
    uint64_t args[3];
    for (uint32_t i = 0; i < inst->arg_count; i++) {
        Known arg = known_of(known, inst_arg(inst, i));
        if (arg.holds != HOLDS_NUMBER)
            return i > 0 && inst->op == OP_SELECT ? 0 : cost_of_inst(inst);
        args[i] = arg.bits;
    }
    Known *result = &known[inst_result(inst)->id];
    result->holds = eval_lane(eval_op_of(inst), args, &result->bits) == EVAL_OK;
    return 0;
}

uint32_t inline_estimate(Context *ctx, const Inst *call, Func *callee, uint32_t limit) {
    Known *known = NEW_ARRAY(ctx->scratch, Known, callee->value_count);
    for (uint32_t i = 0; i < callee->entry->params.count; i++) {
        const Value *arg = inst_arg(call, i + 1);
        Known *param = &known[callee->entry->params.items[i]->id];
        if (value_is_number(arg))
            *param = (Known){arg->bits, HOLDS_NUMBER};
        else if (arg->kind == VALUE_SLOT && !optimising_for_size(ctx))
            param->holds = HOLDS_SLOT_ADDRESS;
    }
    const DomTree *tree = dom_tree(callee);
    BitSet reached = bitset_new(ctx->scratch, callee->block_count);
    uint32_t size = 0;
    for (uint32_t i = 0; i < tree->count && size <= limit; i++) {
        const Block *block = tree->order[i];
        if (i > 0 && !bitset_has(reached, block->id))
            continue;
        for (const Inst *inst = block->first; inst != block->last; inst = inst->next)
            size += estimate_inst(known, inst);
        Known selector =
            block->succs.count > 1 ? known_of(known, inst_arg(block->last, 0)) : (Known){0};
        if (selector.holds == HOLDS_NUMBER) {
            bitset_add(reached, edge_taken_for(block, selector.bits)->to->id);
            continue;
        }
        size += cost_of_inst(block->last);
        for (uint32_t s = 0; s < block->succs.count; s++)
            bitset_add(reached, block_succ(block, s)->id);
    }
    return size;
}

// `abi` is the call's, since only the caller knows how its object is aligned.
static Value *pass_argument(Builder *b, const AbiValue *abi, Value *arg) {
    if (abi->copy_size == 0)
        return arg;
    Value *copy = slot_new(b->func, abi->copy_size, MAX(abi->copy_align, 4), NULL)->address;
    Value *size = const_int(b->func, TYPE_I32, abi->copy_size);
    BUILD(b, OP_MEMCPY, TYPE_VOID, copy, arg, size)->access.align =
        (uint8_t)MIN(MAX(abi->copy_align, 1), 8);
    return copy;
}

// `restrict` holds within one call, and nothing in the IR tells one round's call from the next.
static void renew_scope(Cloner *cloner, Map *scopes, Inst *inst, bool may_repeat) {
    Unit *unit = cloner->into->unit;
    MapValue *fresh = map_slot(cloner->arena, scopes, inst->access.scope);
    if (!fresh->number && !may_repeat && unit->scope_count < 0xffffff)
        fresh->number = ++unit->scope_count;
    inst->access.scope = fresh->number & 0xffffff;
    inst->access.base = fresh->number ? inst->access.base : 0;
}

// Says whether the block allocates on the stack.
static bool adapt_block(Cloner *cloner, Map *scopes, Block *copy, Block *rest, bool may_repeat) {
    bool allocates = false;
    for (Inst *inst = copy->first; inst; inst = inst->next) {
        allocates |= inst->op == OP_ALLOCA;
        if (op_has(inst->op, OP_HAS_ACCESS) && inst->access.scope)
            renew_scope(cloner, scopes, inst, may_repeat);
    }
    if (copy->last->op == OP_RETURN)
        return_to_jump(copy->last, rest);
    return allocates;
}

void inline_call(Context *ctx, Inst *call, Func *callee, bool may_repeat) {
    Block *block = call->block, *rest = block_split_before(call->next);
    Func *func = block->func;
    for (uint32_t i = 0; i < call->result_count; i++)
        value_replace_uses(&call->results[i], block_add_param(rest, call->results[i].type));

    uint32_t first_slot = func->slots.count;
    const DomTree *tree = dom_tree(callee);
    Cloner cloner = {func, ctx->scratch, callee, .call = call->loc};
    clone_blocks(&cloner, tree->order, tree->count, block);
    Map scopes = {0};
    bool allocates = false;
    Block *previous = block;
    for (Block *original = callee->entry; original; original = original->next) {
        if (!dom_is_reachable(tree, original))
            continue;
        Block *copy = clone_block(&cloner, original);
        block_move_after(copy, previous);
        allocates |= adapt_block(&cloner, &scopes, copy, rest, may_repeat);
        previous = copy;
    }

    Builder b = builder_before(call), after = builder_before(rest->first);
    for (uint32_t i = 0; i < callee->signature->param_count; i++)
        inst_set_arg(call, i + 1,
                     pass_argument(&b, &call->signature->params[i], inst_arg(call, i + 1)));
    if (allocates)
        BUILD(&after, OP_STACK_RESTORE, TYPE_VOID,
              inst_result(build_op(&b, OP_STACK_SAVE, TYPE_PTR, NULL, 0)));
    for (uint32_t i = first_slot; i < func->slots.count; i++)
        BUILD(&after, OP_SLOT_END, TYPE_VOID, func->slots.items[i]->address);
    b.before = NULL;
    Edge *entry = build_jump(&b, clone_block(&cloner, callee->entry));
    for (uint32_t i = 0; i < callee->signature->param_count; i++)
        edge_add_arg(entry, inst_arg(call, i + 1));
    inst_remove(call);
}
