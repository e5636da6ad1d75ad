#include "cc/opt/clone.h"

#include "cc/opt/debug_copy.h"
#include "cc/opt/ssa.h"
#include "cc/support/source.h"

void clone_set_value(Cloner *cloner, const Value *original, Value *copy) {
    if (original->watch && !cloner->from)
        debug_copy_value(cloner, (Value *)original, copy);
    map_slot(cloner->arena, &cloner->values, original->id)->pointer = copy;
}

static Value *remake_constant(Cloner *cloner, Value *original) {
    Func *into = cloner->into;
    switch (original->kind) {
    case VALUE_NUMBER: return const_bits(into, original->type, original->bits);
    case VALUE_SYMBOL: return const_symbol(into, original->symbol, original->offset);
    case VALUE_UNDEF: return const_undef(into, original->type);
    case VALUE_SLOT: {
        const Slot *slot = original->slot;
        Slot *copy = slot_new(into, slot->size, slot->align, slot->name);
        copy->part = debug_copy_part(cloner, slot->part);
        return copy->address;
    }
    case VALUE_BLOCK: {
        // Nothing jumps to it, so all that the copy needs is an address of its own.
        CHECK(original->block->preds.count == 0);
        Builder b = builder_at_end(block_new(into, into->last_block));
        build_op(&b, OP_UNREACHABLE, TYPE_VOID, NULL, 0);
        return const_block(b.block);
    }
    default: UNREACHABLE();
    }
}

Value *clone_value(Cloner *cloner, Value *original) {
    Value *copy = map_pointer(&cloner->values, original->id);
    if (copy || !cloner->from)
        return copy ? copy : original;
    copy = remake_constant(cloner, original);
    clone_set_value(cloner, original, copy);
    return copy;
}

Block *clone_block(const Cloner *cloner, Block *original) {
    Block *copy = map_pointer(&cloner->blocks, original->id);
    return copy ? copy : original;
}

Inst *clone_inst(Cloner *cloner, Builder *b, const Inst *inst) {
    Value *few[4];
    Value **args =
        inst->arg_count <= COUNT_OF(few) ? few : NEW_ARRAY(cloner->arena, Value *, inst->arg_count);
    for (uint32_t i = 0; i < inst->arg_count; i++)
        args[i] = clone_value(cloner, inst_arg(inst, i));
    Inst *copy = build_like(b, inst, args);
    if (cloner->into->unit->debug)
        debug_copy_inst(cloner, (Inst *)inst, copy);
    for (uint32_t i = 0; i < inst->result_count; i++)
        clone_set_value(cloner, &inst->results[i], &copy->results[i]);
    return copy;
}

Edge *clone_edge(Cloner *cloner, Block *from, const Edge *edge) {
    Edge *copy = edge_new(from, clone_block(cloner, edge->to));
    copy->case_value = edge->case_value;
    copy->hint = edge->hint;
    for (uint32_t i = 0; i < edge->args.count; i++)
        edge_add_arg(copy, clone_value(cloner, edge_arg(edge, i)));
    return copy;
}

Block *clone_blocks(Cloner *cloner, Block *const *blocks, uint32_t count, Block *after) {
    for (uint32_t i = 0; i < count; i++) {
        const Block *block = blocks[i];
        after = block_new(cloner->into, after);
        after->hints = block->hints;
        map_slot(cloner->arena, &cloner->blocks, block->id)->pointer = after;
        for (uint32_t p = 0; p < block->params.count; p++) {
            const Value *param = block->params.items[p];
            clone_set_value(cloner, param, block_add_param(after, param->type));
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        Builder b = {cloner->into, clone_block(cloner, blocks[i]), NULL, 0};
        if (source_is_alias(b.block->hints.loc))
            b.block->hints.loc = debug_copy_loop(cloner, b.block->hints.loc);
        for (const Inst *inst = blocks[i]->first; inst; inst = inst->next)
            clone_inst(cloner, &b, inst);
        for (uint32_t s = 0; s < blocks[i]->succs.count; s++)
            clone_edge(cloner, b.block, blocks[i]->succs.items[s]);
    }
    return after;
}

// A use by its user's place, since adding parameters moves the arguments of edges.
typedef struct {
    Inst *user;
    Edge *edge;
    uint32_t index;
} UsePlace;

// A block that starts with the same copy of a value from `home` as `user` does. If `user` is far
// away, that is the child of `home` that dominates it.
static Block *nearest_alike(const DomTree *tree, const Block *home, Block *user) {
    enum { FAR = 200 };
    const Block *known = user;
    if (tree && !dom_is_reachable(tree, user) && user->preds.count == 1)
        known = block_pred(user, 0);
    if (!tree || !dom_is_reachable(tree, known) ||
        dom_rank(tree, known) < dom_rank(tree, home) + FAR)
        return user;
    Block *child = tree->nodes[home->id].child;
    while (child && !dom_dominates(tree, child, known))
        child = tree->nodes[child->id].sibling;
    return child ? child : user;
}

static void repair_value(Cloner *cloner, Value *value, Block *home, Block *copy_home) {
    Value *copy = map_pointer(&cloner->values, value->id);
    VEC(UsePlace) outside = {0};
    for (const Use *use = value->uses; use && copy; use = use->next) {
        const Use *first = use->edge ? use->edge->args.items : use->user->args;
        if (use->user->block != home)
            vec_push(cloner->arena, &outside,
                     (UsePlace){use->user, use->edge, (uint32_t)(use - first)});
    }
    if (outside.count == 0)
        return;
    SsaVariable variable = {cloner->into, cloner->arena, value->type, {0}, {0}, {0}};
    ssa_define(&variable, home, value);
    ssa_define(&variable, copy_home, copy);
    for (uint32_t i = 0; i < outside.count; i++) {
        UsePlace place = outside.items[i];
        Value *reaching =
            ssa_value_at_start(&variable, nearest_alike(cloner->tree, home, place.user->block));
        if (place.edge)
            edge_set_arg(place.edge, place.index, reaching);
        else
            inst_set_arg(place.user, place.index, reaching);
    }
    cloner->blocks_searched += variable.at_start.count;
    for (uint32_t i = 0; cloner->into->debug && i < variable.visited.count; i++) {
        Block *block = variable.visited.items[i];
        if (block != home && block != copy_home)
            debug_copy_reaches(cloner, block, value, ssa_value_at_start(&variable, block));
    }
}

void clone_repair_uses(Cloner *cloner, Block *const *blocks, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        Block *block = blocks[i], *copy = clone_block(cloner, block);
        for (uint32_t p = 0; p < block->params.count; p++)
            repair_value(cloner, block->params.items[p], block, copy);
        for (Inst *inst = block->first; inst; inst = inst->next)
            for (uint32_t r = 0; r < inst->result_count; r++)
                repair_value(cloner, &inst->results[r], block, copy);
    }
    if (cloner->into->debug)
        debug_copy_repair(cloner);
}

bool block_can_be_cloned(const Block *block) {
    for (const Inst *inst = block->first; inst; inst = inst->next)
        if (inst->op == OP_ASM && inst->assembly->defines_symbol)
            return false;
    return !block->address_taken && block->last->op != OP_JUMP_INDIRECT;
}
