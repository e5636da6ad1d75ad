// A query first gathers the blocks between the use and the definitions. It then assumes that none
// needs a parameter, and lets values flow forwards until that is disproved, so it adds few in vain.
#include "cc/opt/ssa.h"

typedef struct SsaNode {
    Block *block;
    Value *value; // at the block's start; NULL while nothing is known to reach it
    bool is_merge, is_settled, is_queued;
} SsaNode;

typedef VEC(SsaNode *) NodeVec;

void ssa_define(SsaVariable *variable, const Block *block, Value *value) {
    map_slot(variable->arena, &variable->at_end, block->id)->pointer = value;
}

static Value *known_at_end(const SsaVariable *variable, const Block *block) {
    Value *defined = map_pointer(&variable->at_end, block->id);
    const SsaNode *node = defined ? NULL : map_pointer(&variable->at_start, block->id);
    return node ? node->value : defined;
}

static void gather(SsaVariable *variable, Block *block, NodeVec *nodes) {
    MapValue *entry = map_slot(variable->arena, &variable->at_start, block->id);
    if (!entry->pointer) {
        SsaNode *node = entry->pointer = NEW(variable->arena, SsaNode);
        node->block = block;
        node->is_queued = true;
        vec_push(variable->arena, nodes, node);
        if (variable->func->debug)
            vec_push(variable->arena, &variable->visited, block);
    }
}

// Says whether the node's value changed. A block whose address is taken has one predecessor, once
// `gather_indirect_jumps` has run, so it never needs a parameter.
static bool update(SsaVariable *variable, SsaNode *node) {
    Value *only = NULL;
    for (uint32_t i = 0; i < node->block->preds.count && !node->is_merge; i++) {
        Value *value = known_at_end(variable, block_pred(node->block, i));
        if (value && only && value != only) {
            node->is_merge = true;
            node->value = block_add_param(node->block, variable->type);
            return true;
        }
        only = value ? value : only;
    }
    // What no definition reaches must be told apart, or a definition could come to be used where
    // it does not dominate.
    if (node->block->preds.count == 0 && node->block == variable->func->entry)
        only = const_undef(variable->func, variable->type);
    if (node->is_merge || only == node->value)
        return false;
    node->value = only;
    return true;
}

static void propagate(SsaVariable *variable, const NodeVec *nodes) {
    NodeVec queue = {0};
    for (uint32_t i = nodes->count; i-- > 0;)
        vec_push(variable->arena, &queue, nodes->items[i]);
    for (uint32_t next = 0; next < queue.count; next++) {
        SsaNode *node = queue.items[next];
        node->is_queued = false;
        if (!update(variable, node) || map_find(&variable->at_end, node->block->id))
            continue;
        for (uint32_t i = 0; i < node->block->succs.count; i++) {
            SsaNode *succ = map_pointer(&variable->at_start, block_succ(node->block, i)->id);
            if (succ && !succ->is_settled && !succ->is_queued) {
                succ->is_queued = true;
                vec_push(variable->arena, &queue, succ);
            }
        }
    }
}

Value *ssa_value_at_start(SsaVariable *variable, Block *block) {
    NodeVec nodes = {0};
    gather(variable, block, &nodes);
    for (uint32_t i = 0; i < nodes.count; i++) {
        const Block *current = nodes.items[i]->block;
        for (uint32_t p = 0; p < current->preds.count; p++)
            if (!map_find(&variable->at_end, block_pred(current, p)->id))
                gather(variable, block_pred(current, p), &nodes);
    }
    propagate(variable, &nodes);
    for (uint32_t i = 0; i < nodes.count; i++) {
        nodes.items[i]->is_settled = true;
        if (!nodes.items[i]->value)
            nodes.items[i]->value = const_undef(variable->func, variable->type);
    }
    for (uint32_t i = 0; i < nodes.count; i++) {
        const Block *merge = nodes.items[i]->block;
        for (uint32_t p = 0; nodes.items[i]->is_merge && p < merge->preds.count; p++)
            edge_add_arg(merge->preds.items[p], known_at_end(variable, block_pred(merge, p)));
    }
    return ((SsaNode *)map_pointer(&variable->at_start, block->id))->value;
}
