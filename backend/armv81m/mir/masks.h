// The operands by which vector instructions are predicated, which their rows leave implicit.
#pragma once

#include "backend/armv81m/mir/build.h"

static inline bool class_is_vector(RegClass reg_class) {
    return reg_class == CLASS_Q || reg_class == CLASS_QQ || reg_class == CLASS_QQQQ;
}

// Whether a tail-predicated loop's mask would harm a move of it.
static inline bool vreg_needs_every_lane(const MFunc *func, Reg reg) {
    return class_is_vector(mir_reg_class(func, reg)) && !vreg_info(func, reg)->active_lanes_only;
}

static inline bool operand_is_vector(const MOperand *operand) {
    return operand->kind == MO_REG && class_is_vector((RegClass)operand->reg_class);
}

static inline bool operand_is_mask(const MOperand *operand) {
    return operand->kind == MO_REG && operand->reg_class == CLASS_PRED;
}

bool mblock_has_vector_code(const MBlock *block);

// The mask that it reads, and the one that it makes. NULL if there is none.
MOperand *minst_mask(const MInst *inst);
MOperand *minst_mask_result(const MInst *inst);
// The input that supplies the inactive lanes of its vector result, or NULL.
MOperand *minst_merged_input(const MInst *inst);

// Puts it under `mask`, unless that is REG_NONE. There is only one p0, so an instruction that also
// makes a mask, which must be an operand already, gets the two tied.
void minst_predicate(MInst *inst, Reg mask);
// Takes it from under its mask, and leaves a merged input as it is.
void minst_unpredicate(MInst *inst);
// Forgets a merged input that is no operand of the row.
void minst_stop_merging(MInst *inst);
