// Gives conditional branches their final form, once the blocks are in their final order: turned so
// that one way falls through, and joined with a test for zero as CBZ or CBNZ.
#include "backend/armv81m/passes/passes.h"

static void invert_branch(MInst *branch, MInst *jump) {
    MBlock *taken = branch->operands[0].block;
    branch->operands[0].block = jump->operands[0].block;
    jump->operands[0].block = taken;
    branch->cond = (uint8_t)arm_cond_invert((ArmCond)branch->cond);
}

static void try_compare_and_branch(MInst *branch) {
    if ((branch->cond != ARM_EQ && branch->cond != ARM_NE) ||
        (mblock_live_out(branch->block) & UNITS_FLAGS))
        return;
    MInst *test = minst_zero_test(branch);
    if (!test || !reg_is_low(minst_reg(test, 0)))
        return;
    MIR_REWRITE(branch, branch->cond == ARM_EQ ? INST_CBZ : INST_CBNZ, mo_use(minst_reg(test, 0)),
                branch->operands[0]);
    branch->cond = ARM_AL;
    minst_remove(test);
}

static bool is_likelier(const MBlock *from, const MBlock *a, const MBlock *b) {
    if (a->loop_depth != b->loop_depth && MIN(a->loop_depth, b->loop_depth) < from->loop_depth)
        return a->loop_depth > b->loop_depth;
    return a->frequency > b->frequency;
}

static void finish_branches(Context *ctx, MFunc *func) {
    bool *is_behind = NEW_ARRAY(ctx->scratch, bool, func->block_count);
    mir_find_live_units(func);
    FOR_MBLOCKS(block, func) {
        is_behind[block->id] = true;
        MInst *jump = block->last, *branch = jump->prev;
        if (jump->kind != INST_B || !branch || branch->kind != INST_B_COND)
            continue;
        // If neither way falls through, the likelier should need only one branch.
        const MBlock *taken = branch->operands[0].block, *other = jump->operands[0].block;
        if (taken == block->next || (other != block->next && is_likelier(block, other, taken)))
            invert_branch(branch, jump);
        if (!is_behind[branch->operands[0].block->id])
            try_compare_and_branch(branch);
    }
}

const Pass finish_branches_pass = {"finish-branches", .run_on_machine = finish_branches};
