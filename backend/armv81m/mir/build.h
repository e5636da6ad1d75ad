// Making and changing machine IR. Edges are the caller's business, but for `mir_split_edge` and
// `mir_redirect`: a new branch needs `mir_add_edge`.
#pragma once

#include "backend/armv81m/mir/mir.h"

static inline MOperand mo_use(Reg reg) {
    return (MOperand){.kind = MO_REG, .tied_to = NOT_TIED, .reg = reg};
}

static inline MOperand mo_def(Reg reg) {
    return (MOperand){.kind = MO_REG, .is_def = true, .tied_to = NOT_TIED, .reg = reg};
}

static inline MOperand mo_tied(Reg reg, uint32_t result_index) {
    return (MOperand){.kind = MO_REG, .tied_to = (int8_t)result_index, .reg = reg};
}

static inline MOperand mo_fixed(MOperand operand, Reg physical) {
    operand.fixed = (uint8_t)physical;
    return operand;
}

static inline MOperand mo_in_class(MOperand operand, RegClass reg_class) {
    operand.reg_class = (uint8_t)reg_class;
    return operand;
}

static inline MOperand mo_imm(int64_t imm) {
    return (MOperand){.kind = MO_IMM, .imm = imm};
}

static inline MOperand mo_block(MBlock *block) {
    return (MOperand){.kind = MO_BLOCK, .block = block};
}

static inline MOperand mo_symbol(Symbol *symbol, int32_t offset) {
    return (MOperand){.kind = MO_SYMBOL, .symbol = symbol, .offset = offset};
}

static inline MOperand mo_frame(uint32_t object) {
    return (MOperand){.kind = MO_FRAME, .frame_object = object};
}

static inline MOperand mo_list(uint64_t units) {
    return (MOperand){.kind = MO_LIST, .units = units};
}

// The low `size` bytes of `bits`, for a size of 4 or 8.
MOperand mo_literal(MFunc *func, uint64_t bits, uint32_t size);

Reg mir_new_vreg(MFunc *func, RegClass reg_class);
uint32_t mir_new_frame_object(MFunc *func, FrameObjectKind kind, uint32_t size, uint32_t align);

typedef struct {
    MFunc *func;
    MBlock *block;
    MInst *before; // NULL appends to the block
    SourceLoc loc;
} MBuilder;

static inline MBuilder mbuilder_before(MInst *inst) {
    return (MBuilder){inst->block->func, inst->block, inst, inst->loc};
}

static inline MBuilder mbuilder_after(MInst *inst) {
    return (MBuilder){inst->block->func, inst->block, inst->next, inst->loc};
}

// The operands are copied. A real row says which are results, and gives their classes and ties. A
// register operand that is left without a class gets its register's.
MInst *mir_build(MBuilder *b, MKind kind, const MOperand *operands, uint32_t count);
#define MIR(b, kind, ...)                                                                          \
    mir_build(b, kind, (MOperand[]){__VA_ARGS__}, (uint32_t)COUNT_OF(((MOperand[]){__VA_ARGS__})))
// A copy of `model` at the cursor.
MInst *mir_clone(MBuilder *b, const MInst *model);
void minst_add_operand(MInst *inst, MOperand operand);
// Only for an instruction that has no tied operand.
void minst_prepend_operand(MInst *inst, MOperand operand);
// Changes the row and operands, and keeps the rest.
void minst_rewrite(MInst *inst, MKind kind, const MOperand *operands, uint32_t count);
#define MIR_REWRITE(inst, kind, ...)                                                               \
    minst_rewrite(inst, kind, (MOperand[]){__VA_ARGS__},                                           \
                  (uint32_t)COUNT_OF(((MOperand[]){__VA_ARGS__})))
// Puts it before `before`, or at the block's end if that is NULL. It may come from another place.
void minst_place(MInst *inst, MBlock *block, MInst *before);
void minst_remove(MInst *inst);

// An empty block that follows `after` in the layout, or comes last if that is NULL.
MBlock *mblock_new(MFunc *func, MBlock *after);
void mblock_move_after(MBlock *block, MBlock *after);
// Removes it and its outgoing edges.
void mblock_remove(MBlock *block);
// Does nothing if the edge is there.
void mir_add_edge(MBlock *from, MBlock *to);
void mir_remove_edge(MBlock *from, MBlock *to);
// Makes the branches and `succ_args` of `from` that name `old` name `to`.
void mir_redirect(MBlock *from, MBlock *old, MBlock *to);
// Puts a new block on the edge, after `from` in the layout. It takes over the `succ_args`.
MBlock *mir_split_edge(MBlock *from, MBlock *to);
// Rewrites the uses of each virtual register whose entry, by `vreg_index`, is not REG_NONE.
void mir_replace_uses(MFunc *func, const Reg *replacements);
// `block` ends in a lone jump to `succ`, which has no other predecessor and no parameter: appends
// that one to it.
void mblock_absorb(MBlock *block, MBlock *succ);
