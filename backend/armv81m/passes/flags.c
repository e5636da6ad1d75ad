// Removes comparisons whose flags are already there, or can be had from the arithmetic that made
// their operand. It works within each block, in SSA form.
#include "backend/armv81m/isa/encode.h"
#include "backend/armv81m/passes/passes.h"

enum { LONGEST_SEARCH = 12 };

static bool is_plain_compare(const MInst *inst) {
    return inst->cond == ARM_AL && minst_has(inst, ROW_SETS_FLAGS) && inst->operand_count >= 2 &&
           !mkind_is_pseudo(inst->kind);
}

static bool same_inputs(const MInst *a, uint32_t a_first, const MInst *b, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!moperand_equal(&a->operands[a_first + i], &b->operands[i]))
            return false;
    return true;
}

// The condition that a reader of the flags tests, or ARM_AL if it wants them as they are.
static ArmCond tested_condition(const MInst *inst) {
    if (inst->cond != ARM_AL || mkind_is_pseudo(inst->kind))
        return minst_has(inst, ROW_READS_FLAGS) && inst->kind != INST_B_COND ? ARM_AL
                                                                             : (ArmCond)inst->cond;
    uint32_t last = inst_info((InstKind)inst->kind)->operand_count - 1U;
    uint8_t field = inst_operand((InstKind)inst->kind, last).field;
    return field == FIELD_COND || field == FIELD_COND_NOT || field == FIELD_VSEL_COND
               ? (ArmCond)inst->operands[last].imm
               : ARM_AL;
}

static bool only_sign_and_zero_are_read(const MInst *compare) {
    unsigned steps = 0;
    for (const MInst *inst = compare->next; inst; inst = inst->next) {
        if (++steps > 4 * LONGEST_SEARCH)
            return false;
        ArmCond cond = minst_reads_flags(inst) ? tested_condition(inst) : ARM_EQ;
        if (cond != ARM_EQ && cond != ARM_NE && cond != ARM_MI && cond != ARM_PL)
            return false;
        if (minst_writes_flags(inst))
            return inst->cond == ARM_AL;
    }
    return true;
}

static bool can_set_flags(const MInst *inst) {
    bool moves_sp = inst->kind == INST_MOV_REG &&
                    (minst_reg(inst, 0) == REG_SP || minst_reg(inst, 1) == REG_SP);
    if (!minst_has(inst, ROW_MAY_SET_FLAGS) || inst->cond != ARM_AL || moves_sp)
        return false;
    const MOperand *last = &inst->operands[inst->operand_count - 1];
    bool takes_constant =
        inst_operand((InstKind)inst->kind, inst->operand_count - 1).field == FIELD_MODIFIED;
    return !takes_constant || inst_reaches_immediate((InstKind)inst->kind, last->imm, true);
}

// Whether `inst` is the subtraction that `compare` makes.
static bool subtracts_alike(const MInst *inst, const MInst *compare) {
    if (compare->kind == INST_CMP_IMM && inst->kind == INST_ADD_IMM)
        return minst_reg(inst, 1) == minst_reg(compare, 0) && compare->operands[1].imm > 0 &&
               inst->operands[2].imm == -compare->operands[1].imm;
    bool is_twin = (compare->kind == INST_CMP_IMM && inst->kind == INST_SUB_IMM) ||
                   (compare->kind == INST_CMP_REG && inst->kind == INST_SUB_REG);
    return is_twin && same_inputs(inst, 1, compare, 2);
}

static bool can_stand_in(const MInst *inst, const MInst *compare) {
    if (!can_set_flags(inst))
        return false;
    if (subtracts_alike(inst, compare))
        return true;
    return compare->kind == INST_CMP_IMM && compare->operands[1].imm == 0 &&
           minst_reg(inst, 0) == minst_reg(compare, 0) && only_sign_and_zero_are_read(compare);
}

static bool is_repeat(const MInst *inst, const MInst *compare) {
    return is_plain_compare(inst) && inst->kind == compare->kind &&
           same_inputs(inst, 0, compare, compare->operand_count);
}

static void try_remove(MInst *compare) {
    bool is_read_between = false;
    MInst *inst = compare->prev;
    for (unsigned steps = 0; inst && steps < LONGEST_SEARCH; inst = inst->prev, steps++) {
        if (is_repeat(inst, compare)) {
            minst_remove(compare);
            return;
        }
        if ((!is_read_between || inst->sets_flags) && can_stand_in(inst, compare)) {
            inst->sets_flags = true;
            minst_remove(compare);
            return;
        }
        if (minst_writes_flags(inst))
            return;
        is_read_between |= minst_reads_flags(inst);
    }
}

// A float comparison is two instructions, and the second is VMRS.
static void try_remove_float(MInst *transfer) {
    MInst *compare = transfer->prev, *inst = compare ? compare->prev : NULL;
    for (unsigned steps = 0; inst && steps < LONGEST_SEARCH && !minst_writes_flags(inst); steps++)
        inst = inst->prev;
    const MInst *earlier = inst && inst->kind == INST_VMRS_FLAGS ? inst->prev : NULL;
    if (earlier && earlier->kind == compare->kind && minst_has(compare, ROW_SETS_FP_FLAGS) &&
        same_inputs(earlier, 0, compare, compare->operand_count)) {
        minst_remove(compare);
        minst_remove(transfer);
    }
}

static bool flags_are_read_after(const MInst *inst) {
    for (unsigned steps = 0; inst->next && steps < LONGEST_SEARCH; steps++) {
        inst = inst->next;
        if (minst_reads_flags(inst) || minst_writes_flags(inst))
            return minst_reads_flags(inst);
    }
    return false;
}

// A small constant has a 16-bit form only where it may set the flags, so it moves above their
// setter.
static void lift_constants(MBlock *block) {
    MInst *setter = NULL;
    unsigned distance = 0;
    FOR_MINSTS(inst, block) {
        distance++;
        if (minst_writes_flags(inst) && !minst_reads_flags(inst)) {
            setter = inst->kind == PSEUDO_CALL || inst->kind == INST_VMRS_FLAGS ? NULL : inst;
            distance = 0;
        } else if (setter && distance < 4 && inst->kind == PSEUDO_CONSTANT &&
                   flags_are_read_after(inst)) {
            minst_place(inst, block, setter);
        }
    }
}

static void reuse_flags(Context *ctx, MFunc *func) {
    (void)ctx;
    FOR_MBLOCKS(block, func) {
        FOR_MINSTS(inst, block) {
            if (is_plain_compare(inst))
                try_remove(inst);
            else if (inst->kind == INST_VMRS_FLAGS)
                try_remove_float(inst);
        }
        lift_constants(block);
    }
}

const Pass reuse_flags_pass = {"reuse-flags", .run_on_machine = reuse_flags};
