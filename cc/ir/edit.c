#include "cc/ir/edit.h"

#include "cc/ir/debug_point.h"
#include "cc/support/bitset.h"

void use_set(Use *use, Value *value) {
    if (use->value) {
        *use->link = use->next;
        if (use->next)
            use->next->link = use->link;
    }
    use->value = value;
    use->user->calm = 0;
    if (value) {
        use->next = value->uses;
        use->link = &value->uses;
        if (use->next)
            use->next->link = &use->next;
        value->uses = use;
    }
}

void value_replace_uses(Value *old, Value *replacement) {
    if (old == replacement)
        return;
    if (old->watch && replacement)
        watch_hand_over(old, replacement);
    while (old->uses)
        use_set(old->uses, replacement);
}

Inst *inst_new(Func *func, Op op, uint32_t arg_count, uint32_t result_count) {
    Inst *inst = arena_alloc(&func->code_arena,
                             sizeof(Inst) + result_count * sizeof(Value) + arg_count * sizeof(Use));
    inst->id = func->inst_count++;
    inst->op = op;
    inst->arg_count = arg_count;
    inst->result_count = (uint16_t)result_count;
    inst->results = (Value *)(inst + 1);
    inst->args = (Use *)(inst->results + result_count);
    for (uint32_t i = 0; i < result_count; i++)
        inst->results[i] = (Value){.id = func->value_count++, .inst = inst, .position = i};
    for (uint32_t i = 0; i < arg_count; i++)
        inst->args[i].user = inst;
    return inst;
}

static void unlink_inst(Inst *inst) {
    *(inst->prev ? &inst->prev->next : &inst->block->first) = inst->next;
    *(inst->next ? &inst->next->prev : &inst->block->last) = inst->prev;
    inst->block->func->placed_count--;
    inst->block = NULL;
}

void inst_place(Inst *inst, Block *block, Inst *before) {
    if (inst == before)
        return;
    if (inst->block)
        unlink_inst(inst);
    block->func->placed_count++;
    inst->block = block;
    inst->next = before;
    inst->prev = before ? before->prev : block->last;
    *(inst->prev ? &inst->prev->next : &block->first) = inst;
    *(before ? &before->prev : &block->last) = inst;
}

static void attach_edge(Edge *edge, Block *to) {
    edge->to = to;
    edge->pred_index = to->preds.count;
    vec_push(&to->func->code_arena, &to->preds, edge);
    to->func->cfg_version++;
}

static void detach_edge(Edge *edge) {
    Edge *moved = vec_pop(&edge->to->preds);
    edge->to->preds.items[edge->pred_index] = moved;
    moved->pred_index = edge->pred_index;
    edge->from->func->cfg_version++;
}

static void drop_edge(Edge *edge) {
    edge_clear_args(edge);
    detach_edge(edge);
}

void inst_remove(Inst *inst) {
    for (uint32_t i = 0; i < inst->arg_count; i++)
        use_set(&inst->args[i], NULL);
    if (op_has(inst->op, OP_IS_TERMINATOR))
        while (inst->block->succs.count > 0)
            drop_edge(vec_pop(&inst->block->succs));
    unlink_inst(inst);
}

void inst_replace(Inst *inst, Value *replacement) {
    value_replace_uses(inst_result(inst), replacement);
    inst_remove(inst);
}

static void link_block(Block *block, Block *after) {
    Func *func = block->func;
    block->prev = after;
    block->next = after ? after->next : NULL;
    *(after ? &after->next : &func->entry) = block;
    *(block->next ? &block->next->prev : &func->last_block) = block;
}

static void unlink_block(Block *block) {
    block->prev->next = block->next;
    *(block->next ? &block->next->prev : &block->func->last_block) = block->prev;
}

Block *block_new(Func *func, Block *after) {
    Block *block = NEW(&func->code_arena, Block);
    block->id = func->block_count++;
    block->func = func;
    link_block(block, after ? after : func->last_block);
    func->cfg_version++;
    return block;
}

void block_move_after(Block *block, Block *after) {
    if (block != after) {
        unlink_block(block);
        link_block(block, after);
    }
}

Value *block_add_param(Block *block, Type type) {
    Func *func = block->func;
    Value *param = NEW(&func->code_arena, Value);
    *param = (Value){func->value_count++, type, VALUE_PARAM, .block = block,
                     .position = block->params.count};
    vec_push(&func->code_arena, &block->params, param);
    return param;
}

static void remove_args(Edge *edge, const bool *dead) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < edge->args.count; i++)
        if (!dead[i] && kept++ != i)
            edge_set_arg(edge, kept - 1, edge_arg(edge, i));
    while (edge->args.count > kept)
        use_set(&vec_pop(&edge->args), NULL);
}

void block_remove_params(Block *block, const bool *dead) {
    for (uint32_t i = 0; i < block->preds.count; i++)
        remove_args(block->preds.items[i], dead);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < block->params.count; i++) {
        if (!dead[i]) {
            block->params.items[i]->position = kept;
            block->params.items[kept++] = block->params.items[i];
        }
    }
    block->params.count = kept;
}

void block_remove(Block *block) {
    while (block->last)
        inst_remove(block->last);
    unlink_block(block);
    block->func->cfg_version++;
    block->func = NULL;
}

// Moves the instructions from `first` on, and the edges, to the end of `to`.
static void move_tail(Inst *first, Block *to) {
    Block *from = first->block;
    for (Inst *inst = first, *next; inst; inst = next) {
        next = inst->next;
        inst_place(inst, to, NULL);
    }
    to->succs = from->succs;
    from->succs = (EdgeVec){0};
    for (uint32_t i = 0; i < to->succs.count; i++)
        to->succs.items[i]->from = to;
}

Block *block_split_before(Inst *first) {
    Block *tail = block_new(first->block->func, first->block);
    move_tail(first, tail);
    return tail;
}

void block_merge_successor(Block *block) {
    Edge *edge = block->succs.items[0];
    Block *next = edge->to;
    CHECK(block->succs.count == 1 && next->preds.count == 1 && next != block);
    for (uint32_t i = 0; i < next->params.count; i++)
        value_replace_uses(next->params.items[i], edge_arg(edge, i));
    inst_remove(block->last);
    move_tail(next->first, block);
    block_remove(next);
}

void block_keep_only_edge(Block *block, Edge *kept) {
    for (uint32_t i = 0; i < block->succs.count; i++)
        if (block->succs.items[i] != kept)
            drop_edge(block->succs.items[i]);
    block->succs.items[0] = kept;
    block->succs.count = 1;
    kept->hint = HINT_NONE;
    kept->case_value = 0;
    Inst *terminator = block->last;
    while (terminator->arg_count > 0)
        use_set(&terminator->args[--terminator->arg_count], NULL);
    terminator->op = OP_JUMP;
}

static BitSet find_reachable(Func *func, Arena *scratch) {
    BitSet reached = bitset_new(scratch, func->block_count);
    BlockVec pending = {0};
    FOR_BLOCKS(block, func) {
        if (block == func->entry || block->address_taken) {
            bitset_add(reached, block->id);
            vec_push(scratch, &pending, block);
        }
    }
    while (pending.count > 0) {
        const Block *block = vec_pop(&pending);
        for (uint32_t i = 0; i < block->succs.count; i++) {
            Block *succ = block_succ(block, i);
            if (!bitset_has(reached, succ->id)) {
                bitset_add(reached, succ->id);
                vec_push(scratch, &pending, succ);
            }
        }
    }
    return reached;
}

bool func_remove_unreachable(Func *func, Arena *scratch) {
    BitSet reached = find_reachable(func, scratch);
    uint32_t version = func->cfg_version;
    FOR_BLOCKS(block, func)
        if (!bitset_has(reached, block->id))
            block_remove(block);
    return func->cfg_version != version;
}

Edge *edge_new(Block *from, Block *to) {
    CHECK(block_is_terminated(from));
    Edge *edge = NEW(&from->func->code_arena, Edge);
    edge->from = from;
    vec_push(&from->func->code_arena, &from->succs, edge);
    attach_edge(edge, to);
    return edge;
}

// Use lists point into the array, so its uses are moved one by one.
static void grow_args(Edge *edge) {
    Use *old = edge->args.items;
    edge->args.capacity = MAX(MAX(edge->args.capacity * 2, 2), edge->to->params.count);
    edge->args.items = NEW_ARRAY(&edge->from->func->code_arena, Use, edge->args.capacity);
    for (uint32_t i = 0; i < edge->args.count; i++) {
        Value *value = old[i].value;
        use_set(&old[i], NULL);
        edge->args.items[i] = (Use){.user = old[i].user, .edge = edge};
        edge_set_arg(edge, i, value);
    }
}

void edge_add_arg(Edge *edge, Value *value) {
    if (edge->args.count == edge->args.capacity)
        grow_args(edge);
    Use *use = &edge->args.items[edge->args.count++];
    *use = (Use){.user = edge->from->last, .edge = edge};
    use_set(use, value);
}

void edge_clear_args(Edge *edge) {
    while (edge->args.count > 0)
        use_set(&vec_pop(&edge->args), NULL);
}

void edge_redirect(Edge *edge, Block *to) {
    detach_edge(edge);
    attach_edge(edge, to);
}

void edge_remove(Edge *edge) {
    EdgeVec *succs = &edge->from->succs;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < succs->count; i++)
        if (succs->items[i] != edge)
            succs->items[kept++] = succs->items[i];
    succs->count = kept;
    drop_edge(edge);
}

Block *edge_split(Edge *edge) {
    Func *func = edge->from->func;
    Block *middle = block_new(func, edge->from);
    Inst *jump = inst_new(func, OP_JUMP, 0, 0);
    jump->loc = edge->from->last->loc;
    inst_place(jump, middle, NULL);
    Edge *onward = edge_new(middle, edge->to);
    for (uint32_t i = 0; i < edge->args.count; i++)
        edge_add_arg(onward, edge_arg(edge, i));
    edge_clear_args(edge);
    edge_redirect(edge, middle);
    return middle;
}
