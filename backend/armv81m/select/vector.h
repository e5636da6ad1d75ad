// What the parts of vector selection share. cc/vector/legal.h says what IR they are given.
//
// Every vector takes a Q register. There is only one p0, so a mask is worked out afresh beside each
// instruction that it governs; a later pass drops the needless repeats.
#pragma once

#include "backend/armv81m/mir/masks.h"
#include "backend/armv81m/select/selector.h"

// As `MInst.size` gives them: the size of a vector's elements, and of the lanes that hold them.
// They differ for a narrow vector.
static inline unsigned element_size(Type type) {
    return trailing_zeros(type_bits(type) / 8);
}

static inline unsigned lane_size(Type type) {
    return 4 - trailing_zeros(type_lanes(type));
}

static inline MInst *with_size(MInst *inst, unsigned size, bool is_unsigned) {
    inst->size = (uint8_t)size;
    inst->is_unsigned = is_unsigned;
    return inst;
}

static inline Reg temp_vector(Selector *s) {
    return temp_reg(s, CLASS_Q);
}

_Noreturn void no_vector_instruction(const Inst *inst);

// vector.c
Reg scalar_in_core_reg(Selector *s, Value *scalar);
// Whether all its lanes are known to be equal, and then a core register that holds one.
bool is_uniform(const Value *vector);
Reg uniform_reg(Selector *s, Value *vector);
// A vector with `bits` in each element of this size.
Reg splat_constant(Selector *s, unsigned size, uint64_t bits);
Reg undefined_vector(Selector *s);
void emit_extract(Selector *s, Reg result, Reg vector, Type type, unsigned lane);

// vector_lanewise.c and vector_convert.c. Each gives the instruction that defines `result`.
MInst *emit_lanewise(Selector *s, Reg result, const Inst *inst);
MInst *emit_conversion(Selector *s, Reg result, const Inst *inst);
// NULL unless the operation folds an extension or a narrowing into itself.
MInst *try_widening_shift(Selector *s, Reg result, const Inst *shift);
MInst *try_narrowing_insert(Selector *s, Reg result, const Inst *insert);
MInst *try_fixed_to_float(Selector *s, Reg result, const Inst *product);

// vector_masks.c
// Emits the code for a mask.
Reg emit_mask_reg(Selector *s, Value *mask);
// Puts `inst`, which was the last to be emitted, under `mask`.
void mask_last(Selector *s, MInst *inst, Value *mask);
void select_mask(Selector *s, const Inst *inst);
void select_vector_choice(Selector *s, const Inst *inst);

// vector_memory.c
void select_vector_memory(Selector *s, const Inst *inst);

// vector_reduce.c
void select_reduction(Selector *s, const Inst *inst);
