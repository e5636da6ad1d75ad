#include "backend/armv81m/mir/masks.h"

static MOperand *find_mask(const MInst *inst, bool is_def) {
    FOR_OPERANDS(operand, inst)
        if (operand_is_mask(operand) && operand->is_def == is_def)
            return operand;
    return NULL;
}

MOperand *minst_mask(const MInst *inst) {
    return find_mask(inst, false);
}

MOperand *minst_mask_result(const MInst *inst) {
    return find_mask(inst, true);
}

MOperand *minst_merged_input(const MInst *inst) {
    FOR_OPERANDS(operand, inst)
        if (operand_is_vector(operand) && !operand->is_def && operand->tied_to == 0)
            return operand;
    return NULL;
}

void minst_predicate(MInst *inst, Reg mask) {
    if (mask == REG_NONE)
        return;
    const MOperand *result = minst_mask_result(inst);
    inst->vpt = VPT_THEN;
    minst_add_operand(inst,
                      result ? mo_tied(mask, (uint32_t)(result - inst->operands)) : mo_use(mask));
}

static void remove_operand(MInst *inst, MOperand *operand) {
    inst->operand_count--;
    for (; operand < inst->operands + inst->operand_count; operand++)
        operand[0] = operand[1];
}

void minst_unpredicate(MInst *inst) {
    inst->vpt = VPT_NONE;
    remove_operand(inst, minst_mask(inst));
}

void minst_stop_merging(MInst *inst) {
    MOperand *merged = minst_merged_input(inst);
    if (merged && merged - inst->operands >= inst_info((InstKind)inst->kind)->operand_count)
        remove_operand(inst, merged);
}

bool mblock_has_vector_code(const MBlock *block) {
    FOR_EVERY_MINST(inst, block)
        if (minst_has(inst, ROW_VPT_PREDICABLE))
            return true;
    return false;
}
