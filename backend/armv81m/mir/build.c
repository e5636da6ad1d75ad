#include "backend/armv81m/mir/build.h"

#include <string.h>

MOperand mo_literal(MFunc *func, uint64_t bits, uint32_t size) {
    uint8_t *bytes = NEW_ARRAY(func->arena, uint8_t, size);
    for (uint32_t i = 0; i < size; i++, bits >>= 8)
        bytes[i] = (uint8_t)bits;
    return (MOperand){.kind = MO_LITERAL, .literal_size = size, .bytes = bytes};
}

Reg mir_new_vreg(MFunc *func, RegClass reg_class) {
    vec_push(func->arena, &func->vregs, (VirtualReg){.reg_class = (uint8_t)reg_class});
    return REG_FIRST_VIRTUAL + func->vregs.count - 1;
}

uint32_t mir_new_frame_object(MFunc *func, FrameObjectKind kind, uint32_t size, uint32_t align) {
    vec_push(func->arena, &func->frame.objects,
             (FrameObject){.kind = kind, .size = size, .align = align});
    return func->frame.objects.count - 1;
}

static void complete_operand(const MFunc *func, MInst *inst, uint32_t index) {
    MOperand *operand = &inst->operands[index];
    if (operand->kind != MO_REG)
        return;
    if (!mkind_is_pseudo(inst->kind) && index < inst_info((InstKind)inst->kind)->operand_count) {
        OperandInfo info = inst_operand((InstKind)inst->kind, index);
        operand->is_def = info.is_result;
        operand->tied_to = info.tied_to;
        operand->reg_class = info.reg_class == CLASS_GPR_SP ? CLASS_GPR : info.reg_class;
    }
    if (operand->reg_class == CLASS_NONE)
        operand->reg_class = (uint8_t)mir_reg_class(func, operand->reg);
}

void minst_rewrite(MInst *inst, MKind kind, const MOperand *operands, uint32_t count) {
    MFunc *func = inst->block->func;
    if (count > inst->operand_count)
        inst->operands = NEW_ARRAY(func->arena, MOperand, count);
    if (count > 0)
        memmove(inst->operands, operands, count * sizeof *operands);
    inst->kind = kind;
    inst->operand_count = count;
    for (uint32_t i = 0; i < count; i++)
        complete_operand(func, inst, i);
}

MInst *mir_build(MBuilder *b, MKind kind, const MOperand *operands, uint32_t count) {
    MInst *inst = arena_alloc(b->func->arena, sizeof(MInst) + count * sizeof(MOperand));
    inst->operands = (MOperand *)(inst + 1);
    inst->operand_count = count;
    inst->id = b->func->inst_count++;
    inst->loc = b->loc;
    minst_place(inst, b->block, b->before);
    minst_rewrite(inst, kind, operands, count);
    return inst;
}

MInst *mir_clone(MBuilder *b, const MInst *model) {
    MInst *inst = arena_copy(b->func->arena, model, sizeof *model);
    inst->operands =
        arena_copy(b->func->arena, model->operands, model->operand_count * sizeof(MOperand));
    inst->id = b->func->inst_count++;
    inst->block = NULL;
    minst_place(inst, b->block, b->before);
    return inst;
}

void minst_add_operand(MInst *inst, MOperand operand) {
    MFunc *func = inst->block->func;
    MOperand *operands = NEW_ARRAY(func->arena, MOperand, inst->operand_count + 1);
    if (inst->operand_count > 0)
        memcpy(operands, inst->operands, inst->operand_count * sizeof *operands);
    operands[inst->operand_count++] = operand;
    inst->operands = operands;
    complete_operand(func, inst, inst->operand_count - 1);
}

void minst_prepend_operand(MInst *inst, MOperand operand) {
    minst_add_operand(inst, operand);
    for (uint32_t i = inst->operand_count - 1; i > 0; i--)
        inst->operands[i] = inst->operands[i - 1];
    inst->operands[0] = operand;
}

void minst_remove(MInst *inst) {
    *(inst->prev ? &inst->prev->next : &inst->block->first) = inst->next;
    *(inst->next ? &inst->next->prev : &inst->block->last) = inst->prev;
    inst->block = NULL;
}

void minst_place(MInst *inst, MBlock *block, MInst *before) {
    if (inst == before)
        return;
    if (inst->block)
        minst_remove(inst);
    inst->block = block;
    inst->next = before;
    inst->prev = before ? before->prev : block->last;
    *(inst->prev ? &inst->prev->next : &block->first) = inst;
    *(before ? &before->prev : &block->last) = inst;
}

static void link_block(MBlock *block, MBlock *after) {
    block->prev = after;
    block->next = after ? after->next : NULL;
    *(after ? &after->next : &block->func->entry) = block;
    *(block->next ? &block->next->prev : &block->func->last_block) = block;
}

static void unlink_block(MBlock *block) {
    block->prev->next = block->next;
    *(block->next ? &block->next->prev : &block->func->last_block) = block->prev;
}

MBlock *mblock_new(MFunc *func, MBlock *after) {
    MBlock *block = NEW(func->arena, MBlock);
    block->id = func->block_count++;
    block->func = func;
    block->frequency = 1;
    link_block(block, after ? after : func->last_block);
    return block;
}

void mblock_move_after(MBlock *block, MBlock *after) {
    if (block != after) {
        unlink_block(block);
        link_block(block, after);
    }
}

void mblock_remove(MBlock *block) {
    while (block->succs.count > 0)
        mir_remove_edge(block, vec_last(&block->succs));
    unlink_block(block);
}

// The index of `block`, or the count. Recent additions are the likeliest to be sought.
static uint32_t find_block(const MBlockVec *blocks, const MBlock *block) {
    for (uint32_t i = blocks->count; i-- > 0;)
        if (blocks->items[i] == block)
            return i;
    return blocks->count;
}

enum { IN_PREDS, IN_SUCCS, SHORT_LIST = 8 };

static void note_place(const MBlockVec *blocks, uint32_t index, unsigned side) {
    if (index >= SHORT_LIST)
        blocks->items[index]->listed_at[side] = index;
}

void mir_add_edge(MBlock *from, MBlock *to) {
    bool is_new = from->succs.count < to->preds.count
                      ? find_block(&from->succs, to) == from->succs.count
                      : find_block(&to->preds, from) == to->preds.count;
    if (is_new) {
        vec_push(from->func->arena, &from->succs, to);
        vec_push(from->func->arena, &to->preds, from);
        note_place(&from->succs, from->succs.count - 1, IN_SUCCS);
        note_place(&to->preds, to->preds.count - 1, IN_PREDS);
    }
}

// Keeps a very wide join linear. A block knows its place in the last long list that moved it. In
// any other the search spreads out from the last removal, round both ends, since a pass removes
// edges in roughly their order, forwards or backwards.
static void drop_block(MBlockVec *blocks, const MBlock *block, unsigned side, uint32_t *last) {
    uint32_t count = blocks->count, up = block->listed_at[side];
    if (up >= count || blocks->items[up] != block)
        up = *last < count ? *last : 0;
    for (uint32_t tried = 0, down = up; tried < count; tried += 2) {
        down = (down ? down : count) - 1;
        if (blocks->items[up] == block || blocks->items[down] == block) {
            *last = blocks->items[up] == block ? up : down;
            blocks->items[*last] = vec_last(blocks);
            note_place(blocks, *last, side);
            blocks->count--;
            return;
        }
        up = up + 1 < count ? up + 1 : 0;
    }
}

void mir_remove_edge(MBlock *from, MBlock *to) {
    drop_block(&from->succs, to, IN_SUCCS, &from->last_dropped[IN_SUCCS]);
    drop_block(&to->preds, from, IN_PREDS, &to->last_dropped[IN_PREDS]);
}

void mir_redirect(MBlock *from, MBlock *old, MBlock *to) {
    for (MInst *inst = mblock_tail(from); inst; inst = inst->next)
        FOR_OPERANDS(operand, inst)
            if (operand->kind == MO_BLOCK && operand->block == old)
                operand->block = to;
    mir_remove_edge(from, old);
    mir_add_edge(from, to);
}

MBlock *mir_split_edge(MBlock *from, MBlock *to) {
    MBlock *middle = mblock_new(from->func, from);
    middle->frequency = MAX(MIN(from->frequency / from->succs.count, to->frequency), 1);
    middle->loop_depth = MIN(from->loop_depth, to->loop_depth);
    MInst *args = mblock_succ_args(from, to);
    if (args)
        minst_place(args, middle, NULL);
    mir_redirect(from, to, middle);
    MBuilder b = {from->func, middle, NULL, from->last->loc};
    MIR(&b, INST_B, mo_block(to));
    mir_add_edge(middle, to);
    return middle;
}

void mir_replace_uses(MFunc *func, const Reg *replacements) {
    FOR_MBLOCKS(block, func)
        FOR_EVERY_MINST(inst, block)
            FOR_OPERANDS(operand, inst)
                if (operand_is_use(operand) && reg_is_virtual(operand->reg) &&
                    replacements[vreg_index(operand->reg)])
                    operand->reg = replacements[vreg_index(operand->reg)];
}

void mblock_absorb(MBlock *block, MBlock *succ) {
    minst_remove(block->last);
    mir_remove_edge(block, succ);
    FOR_EVERY_MINST(inst, succ)
        minst_place(inst, block, NULL);
    for (uint32_t i = 0; i < succ->succs.count; i++)
        mir_add_edge(block, succ->succs.items[i]);
    mblock_remove(succ);
}
