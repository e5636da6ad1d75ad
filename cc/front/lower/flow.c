// Moves the cursor from block to block. Code that can't be reached goes to one block, limbo, which
// gets no edges: so callers needn't ask, and a block with no predecessor is known to be dead.
#include "cc/front/lower/lowering.h"

// Blocks wait after limbo, and move before it as they are filled, which gives source order.
Block *new_block(Lowering *l) {
    return block_new(l->func, NULL);
}

Block *needed_block(Lowering *l, Block **block) {
    if (!*block)
        *block = new_block(l);
    return *block;
}

void continue_at_label(Lowering *l, Block *block) {
    jump_to(l, block);
    block_move_after(block, l->limbo->prev);
    l->b.block = block;
}

void continue_in(Lowering *l, Block *block) {
    if (block && (is_reachable(l) || block->preds.count > 0))
        continue_at_label(l, block);
}

void jump_to(Lowering *l, Block *to) {
    jump_with(l, to, (Operand){0});
}

void jump_with(Lowering *l, Block *to, Operand operand) {
    if (!is_reachable(l))
        return;
    Edge *edge = build_jump(&l->b, to);
    if (operand.value)
        edge_add_arg(edge, operand.value);
    if (operand.imaginary)
        edge_add_arg(edge, operand.imaginary);
    l->b.block = l->limbo;
}

void branch_on(Lowering *l, Value *truth, Block *if_true, Block *if_false, EdgeHint hint) {
    if (value_is_number(truth)) {
        jump_to(l, truth->bits ? if_true : if_false);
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

void end_block(Lowering *l, Op op, Value *const *args, uint32_t count) {
    if (is_reachable(l))
        build_op(&l->b, op, TYPE_VOID, args, count);
    l->b.block = l->limbo;
}
