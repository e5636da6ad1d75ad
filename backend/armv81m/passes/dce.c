// Removes instructions whose results are unused, in SSA form.
#include "backend/armv81m/passes/passes.h"

static bool is_dead(const MFunc *func, const MInst *inst) {
    if (minst_has_effect(inst) || inst->glued || (inst->prev && inst->prev->glued))
        return false;
    FOR_OPERANDS(operand, inst)
        if (operand_is_def(operand) &&
            (!reg_is_virtual(operand->reg) || vreg_info(func, operand->reg)->use_count > 0))
            return false;
    return true;
}

static void remove_with_feeders(Context *ctx, MFunc *func, MInstVec *pending) {
    while (pending->count > 0) {
        MInst *inst = vec_pop(pending);
        if (!inst->block || !is_dead(func, inst))
            continue;
        minst_remove(inst);
        FOR_OPERANDS(operand, inst) {
            if (!operand_is_use(operand) || !reg_is_virtual(operand->reg))
                continue;
            VirtualReg *info = vreg_info(func, operand->reg);
            if (--info->use_count == 0 && info->def)
                vec_push(ctx->scratch, pending, info->def);
        }
    }
}

static void machine_dce(Context *ctx, MFunc *func) {
    MInstVec pending = {0};
    mir_scan_vregs(func);
    for (uint32_t i = 0; i < func->vregs.count; i++)
        if (func->vregs.items[i].use_count == 0 && func->vregs.items[i].def)
            vec_push(ctx->scratch, &pending, func->vregs.items[i].def);
    remove_with_feeders(ctx, func, &pending);
}

const Pass machine_dce_pass = {"machine-dce", .run_on_machine = machine_dce};
