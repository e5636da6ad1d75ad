// Selection works a mask out beside each of its uses. This pass follows what p0 holds through each
// block, and drops the code for a mask, or for the first part of one, that is there already.
#include "backend/armv81m/mir/masks.h"
#include "backend/armv81m/passes/passes.h"

static MInst *maker_of(const MBlock *block, Reg mask) {
    MInst *def = vreg_info(block->func, mask)->def;
    return def && def->block == block && !mkind_is_pseudo(def->kind) ? def : NULL;
}

static bool same_mask(const MBlock *block, Reg a, Reg b);

// Compares the first `count` operands, and the masks that the two read.
static bool same_inputs(const MInst *a, const MInst *b, uint32_t count) {
    if (a->kind != b->kind || a->size != b->size || a->vpt != b->vpt)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const MOperand *x = &a->operands[i], *y = &b->operands[i];
        if (x->kind == MO_REG ? x->reg != y->reg : x->imm != y->imm)
            return false;
    }
    return !minst_mask(a) || same_mask(a->block, minst_mask(a)->reg, minst_mask(b)->reg);
}

static bool same_mask(const MBlock *block, Reg a, Reg b) {
    const MInst *x = maker_of(block, a), *y = maker_of(block, b);
    return a == b || (x && y && same_inputs(x, y, inst_info((InstKind)x->kind)->operand_count));
}

static bool is_opposite(const MInst *a, const MInst *b) {
    enum { CONDITION = 2 };
    return a && b && !a->vpt && inst_info((InstKind)a->kind)->operand_count == CONDITION + 1 &&
           same_inputs(a, b, CONDITION) &&
           a->operands[CONDITION].imm == arm_cond_invert((ArmCond)b->operands[CONDITION].imm);
}

// Forgets one use of a mask, and removes whatever was there only to make it.
static void release(const MBlock *block, Reg mask) {
    while (--vreg_info(block->func, mask)->use_count == 0 && maker_of(block, mask)) {
        MInst *maker = maker_of(block, mask);
        minst_remove(maker);
        if (!minst_mask(maker))
            break;
        mask = minst_mask(maker)->reg;
    }
}

static void reuse_held(const MBlock *block, MOperand *use, Reg held) {
    for (MInst *maker; use && use->reg != held; use = maker ? minst_mask(maker) : NULL) {
        Reg mask = use->reg;
        maker = maker_of(block, mask);
        if (same_mask(block, mask, held)) {
            use->reg = held;
            vreg_info(block->func, held)->use_count++;
            release(block, mask);
            return;
        }
        if (is_opposite(maker, maker_of(block, held))) {
            MIR_REWRITE(maker, INST_VPNOT, mo_def(mask), mo_tied(held, 0));
            vreg_info(block->func, held)->use_count++;
            return;
        }
    }
}

static void share_in_block(MBlock *block) {
    Reg held = REG_NONE;
    FOR_EVERY_MINST(inst, block) {
        MOperand *use = minst_mask(inst);
        if (minst_has(inst, ROW_CALL))
            held = REG_NONE;
        if (!use || minst_mask_result(inst))
            continue;
        if (held != REG_NONE)
            reuse_held(block, use, held);
        held = use->reg;
    }
}

static bool is_defined_in(const MBlock *block, Reg reg) {
    const MInst *def = vreg_info(block->func, reg)->def;
    for (uint32_t i = 0; i < block->params.count; i++)
        if (block->params.items[i] == reg)
            return true;
    return def && def->block == block;
}

// A loop of one block whose only mask is a VCTP of an invariant can keep that in p0 throughout.
static void hoist_lone_mask(MBlock *block) {
    MBlock *const *preds = block->preds.items;
    if (block->preds.count != 2 || (preds[0] != block && preds[1] != block) ||
        block->is_tail_predicated)
        return;
    MInst *lone = NULL;
    FOR_EVERY_MINST(inst, block) {
        if (minst_has(inst, ROW_CALL) || (lone && minst_mask_result(inst)))
            return;
        lone = minst_mask_result(inst) ? inst : lone;
    }
    MBlock *before = preds[preds[0] == block];
    if (lone && lone->kind == INST_VCTP && !lone->vpt && before->succs.count == 1 &&
        !is_defined_in(block, minst_reg(lone, 0)))
        minst_place(lone, before, mblock_tail(before));
}

static void share_masks(Context *ctx, MFunc *func) {
    (void)ctx;
    if (!func->has_vectors)
        return;
    mir_scan_vregs(func);
    FOR_MBLOCKS(block, func) {
        share_in_block(block);
        hoist_lone_mask(block);
    }
}

const Pass share_masks_pass = {"share-masks", .run_on_machine = share_masks};
