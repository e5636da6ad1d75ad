#include "backend/armv81m/mir/trail.h"

static bool copies_all_bits(const MFunc *func, const MInst *inst) {
    if (inst->kind != PSEUDO_COPY || inst->cond != ARM_AL)
        return false;
    Reg to = minst_reg(inst, 0), from = minst_reg(inst, 1);
    return reg_is_virtual(to) && reg_is_virtual(from) && mir_reg_class(func, to) != CLASS_PRED;
}

void trail_find_copies(MFunc *func) {
    Trail *trail = func->trail;
    trail->originals = NEW_ARRAY(func->arena, Reg, func->vregs.count);
    FOR_MBLOCKS(block, func)
        FOR_EVERY_MINST(inst, block)
            if (copies_all_bits(func, inst))
                trail->originals[vreg_index(minst_reg(inst, 0))] =
                    trail_original(trail, minst_reg(inst, 1));
}

Reg trail_original(const Trail *trail, Reg reg) {
    while (trail->originals[vreg_index(reg)])
        reg = trail->originals[vreg_index(reg)];
    return reg;
}
