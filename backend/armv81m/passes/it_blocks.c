// Puts conditional instructions behind IT instructions, and bundles each block.
#include "backend/armv81m/mir/bundle.h"
#include "backend/armv81m/passes/passes.h"

enum { LONGEST_BLOCK = 4 };

static bool needs_it(const MInst *inst) {
    return inst && inst->cond != ARM_AL && inst->kind != INST_B_COND;
}

// Each slot tests the flags as they then are, so an instruction that sets them need not end the
// block. A branch must.
static bool can_follow(const MInst *last, const MInst *inst, ArmCond cond) {
    return needs_it(inst) && !minst_has(last, ROW_BRANCH | ROW_CALL) &&
           (inst->cond == cond || inst->cond == arm_cond_invert(cond));
}

// Returns the instruction after the new bundle.
static MInst *form_block(MInst *first) {
    ArmCond cond = (ArmCond)first->cond;
    MInst *last = first;
    unsigned length = 1, elses = 0;
    while (length < LONGEST_BLOCK && can_follow(last, last->next, cond)) {
        last = last->next;
        elses |= (unsigned)(last->cond != cond) << length++;
    }
    MBuilder b = mbuilder_before(first);
    mir_bundle(MIR(&b, INST_IT, mo_imm(cond), mo_imm(block_mask(length, elses))), last);
    return last->next;
}

static void form_it_blocks(Context *ctx, MFunc *func) {
    (void)ctx;
    FOR_MBLOCKS(block, func)
        for (MInst *inst = block->first; inst;)
            inst = needs_it(inst) ? form_block(inst) : minst_next(inst);
}

const Pass it_blocks_pass = {"it-blocks", .run_on_machine = form_it_blocks, .required = true};
