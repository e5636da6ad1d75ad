// Closing a value: from each use outside its home, walk back towards the definition, giving every
// block on the way a parameter for it. Its home is its own block, or the whole of a set of blocks.
#include "cc/ir/close.h"

#include "cc/ir/edit.h"
#include "cc/support/bitset.h"

typedef struct {
    Arena *scratch;
    BitSet set;       // empty when a whole function is being closed
    Block *only_exit; // if set, it alone leads out of the set, and so dominates all outside uses
    Map params;       // by value and block
    BlockVec pending; // have a new parameter, which their edges don't yet pass
} Closer;

static bool is_home(const Closer *c, const Value *value, const Block *block) {
    return block == value_block(value) || bitset_has(c->set, block->id);
}

static Value *value_in(Closer *c, Value *value, Block *block) {
    if (is_home(c, value, block))
        return value;
    if (c->only_exit)
        block = c->only_exit;
    if (block->address_taken)
        return value;
    MapValue *param = map_slot(c->scratch, &c->params, (uint64_t)value->id << 32 | block->id);
    if (!param->pointer) {
        param->pointer = block_add_param(block, value->type);
        vec_push(c->scratch, &c->pending, block);
    }
    return param->pointer;
}

static void close_value(Closer *c, Value *value) {
    FOR_USES(use, value) {
        Value *local = value_in(c, value, use->user->block);
        if (local != value)
            use_set(use, local);
    }
    while (c->pending.count > 0) {
        const Block *block = vec_pop(&c->pending);
        for (uint32_t i = 0; i < block->preds.count; i++)
            edge_add_arg(block->preds.items[i], value_in(c, value, block_pred(block, i)));
    }
}

typedef void ValueVisitor(Closer *c, Value *value);

static void visit_values(Closer *c, Block *block, ValueVisitor *visit) {
    for (uint32_t i = 0; i < block->params.count; i++)
        visit(c, block->params.items[i]);
    FOR_INSTS(inst, block)
        for (uint32_t i = 0; i < inst->result_count; i++)
            visit(c, &inst->results[i]);
}

void ir_close_func(Func *func, Arena *scratch) {
    func_remove_unreachable(func, scratch);
    Closer c = {.scratch = scratch};
    FOR_BLOCKS(block, func)
        visit_values(&c, block, close_value);
    func->is_closed = true;
}

static Block *find_only_exit(BitSet set, Block *const *blocks, uint32_t count) {
    Block *exit = NULL;
    uint32_t edge_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < blocks[i]->succs.count; j++) {
            Block *succ = block_succ(blocks[i], j);
            if (bitset_has(set, succ->id))
                continue;
            if (exit && exit != succ)
                return NULL;
            exit = succ;
            edge_count++;
        }
    }
    return exit && exit->preds.count == edge_count && !exit->address_taken ? exit : NULL;
}

static void note_using_blocks(Closer *c, Value *value) {
    FOR_USES(use, value)
        if (!bitset_has(c->set, use->user->block->id))
            vec_push(c->scratch, &c->pending, use->user->block);
}

// Makes the same walk as closing would, for all the values at once.
static bool can_close(Closer *c, Block *const *blocks, uint32_t count) {
    BitSet seen = bitset_new(c->scratch, c->set.size);
    bitset_copy(seen, c->set);
    for (uint32_t i = 0; i < count; i++)
        visit_values(c, blocks[i], note_using_blocks);
    while (c->pending.count > 0) {
        const Block *block = vec_pop(&c->pending);
        if (bitset_has(seen, block->id))
            continue;
        if (block->address_taken)
            return false;
        bitset_add(seen, block->id);
        for (uint32_t i = 0; i < block->preds.count; i++)
            vec_push(c->scratch, &c->pending, block_pred(block, i));
    }
    return true;
}

bool ir_close_exits(Block *const *blocks, uint32_t count, Arena *scratch) {
    if (count == 0)
        return true;
    Closer c = {.scratch = scratch, .set = bitset_new(scratch, blocks[0]->func->block_count)};
    for (uint32_t i = 0; i < count; i++)
        bitset_add(c.set, blocks[i]->id);
    c.only_exit = find_only_exit(c.set, blocks, count);
    if (!c.only_exit && !can_close(&c, blocks, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        visit_values(&c, blocks[i], close_value);
    return true;
}
