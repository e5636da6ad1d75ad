// Moves the cursor from block to block. Code that can't be reached goes to one block, limbo, which
// gets no edges: so callers needn't ask, and a block with no predecessor is known to be dead.
#include "cc/front/lower/lowering.h"

// Blocks wait after limbo, and move before it as they are filled, which gives source order.
Block *flow_new_block(Lowering *l) {
    return block_new(l->func, NULL);
}

Block *flow_needed_block(Lowering *l, Block **block) {
    if (!*block)
        *block = flow_new_block(l);
    return *block;
}

void flow_into_label(Lowering *l, Block *block) {
    flow_jump(l, block);
    block_move_after(block, l->limbo->prev);
    l->b.block = block;
}

void flow_into(Lowering *l, Block *block) {
    if (block && (is_reachable(l) || block->preds.count > 0))
        flow_into_label(l, block);
}

void flow_jump(Lowering *l, Block *to) {
    flow_jump_with(l, to, (Operand){0});
}

void flow_jump_with(Lowering *l, Block *to, Operand operand) {
    if (!is_reachable(l))
        return;
    Edge *edge = build_jump(&l->b, to);
    if (operand.value)
        edge_add_arg(edge, operand.value);
    if (operand.imaginary)
        edge_add_arg(edge, operand.imaginary);
    l->b.block = l->limbo;
}

void flow_branch(Lowering *l, Value *truth, Block *if_true, Block *if_false, EdgeHint hint) {
    if (value_is_number(truth)) {
        flow_jump(l, truth->bits ? if_true : if_false);
    } else if (is_reachable(l)) {
        build_branch(&l->b, truth, if_true, if_false);
        if (hint != HINT_NONE) {
            Edge **edges = l->b.block->succs.items;
            edges[hint != HINT_LIKELY]->hint = HINT_LIKELY;
            edges[hint == HINT_LIKELY]->hint = HINT_UNLIKELY;
        }
        l->b.block = l->limbo;
    }
}

void flow_end(Lowering *l, Op op, Value *const *args, uint32_t count) {
    if (is_reachable(l))
        build_op(&l->b, op, TYPE_VOID, args, count);
    l->b.block = l->limbo;
}
