// Puts masked instructions behind VPST, or behind the comparison that makes their mask as a VPT,
// and bundles each block. A block inverts p0 wherever "then" and "else" change, so a VPNOT between
// two of its instructions is free.
#include "backend/armv81m/mir/bundle.h"
#include "backend/armv81m/passes/passes.h"

enum { LONGEST_BLOCK = 4 };

static bool is_masked(const MInst *inst) {
    return inst && inst->vpt != VPT_NONE;
}

static InstKind opening_form(const MInst *inst) {
    switch (inst && !inst->vpt ? inst->kind : INST_NONE) {
    case INST_VCMP: return INST_VPT;
    case INST_VCMP_R: return INST_VPT_R;
    case INST_VCMP_F: return INST_VPT_F;
    case INST_VCMP_F_R: return INST_VPT_F_R;
    default: return INST_NONE;
    }
}

static MInst *open_block(MInst *first, int64_t mask) {
    MInst *compare = first->prev;
    if (!opening_form(compare)) {
        MBuilder b = mbuilder_before(first);
        return MIR(&b, INST_VPST, mo_imm(mask));
    }
    MIR_REWRITE(compare, opening_form(compare), compare->operands[0], compare->operands[1],
                compare->operands[2], mo_imm(mask));
    return compare;
}

// In a tail loop VPNOT leaves the lanes past the end off, but a block's own inversion does not.
static bool minds_lanes_past_end(const MBlock *block) {
    if (!block->is_tail_predicated)
        return false;
    FOR_EVERY_MINST(inst, block)
        if (minst_has(inst, ROW_READS_P0) && !minst_has(inst, ROW_VPT_PREDICABLE))
            return true;
    return (mblock_live_out(block) & reg_units(REG_P0)) != 0;
}

// Returns the instruction after the new bundle.
static MInst *form_block(MInst *first, bool may_invert) {
    MInst *last = first;
    unsigned length = 1, elses = 0;
    bool is_else = false;
    for (; length < LONGEST_BLOCK; length++) {
        MInst *next = last->next;
        if (may_invert && next->kind == INST_VPNOT && !next->vpt && is_masked(next->next) &&
            !minst_has(last, ROW_WRITES_P0)) {
            minst_remove(next);
            is_else = !is_else;
        } else if (!is_masked(next) || (is_else && minst_has(last, ROW_WRITES_P0))) {
            break;
        }
        last = last->next;
        last->vpt = is_else ? VPT_ELSE : VPT_THEN;
        elses |= (unsigned)is_else << length;
    }
    mir_bundle(open_block(first, block_mask(length, elses)), last);
    return last->next;
}

static void form_vpt_blocks(Context *ctx, MFunc *func) {
    (void)ctx;
    func->has_all_blocks = true;
    if (!func->has_vectors)
        return;
    mir_find_live_units(func);
    FOR_MBLOCKS(block, func) {
        bool may_invert = !minds_lanes_past_end(block);
        for (MInst *inst = block->first; inst;)
            inst = is_masked(inst) ? form_block(inst, may_invert) : minst_next(inst);
    }
}

const Pass vpt_blocks_pass = {"vpt-blocks", .run_on_machine = form_vpt_blocks, .required = true};
