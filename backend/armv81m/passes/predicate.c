// Replaces a branch around a few instructions, or between two short arms, by conditional execution.
// Unlike if-conversion in the IR, it can take loads and stores, since a skipped one makes no
// access.
#include "backend/armv81m/isa/timing.h"
#include "backend/armv81m/passes/passes.h"
#include "cc/ir/debug_point.h"

enum { TOO_LONG = 100 };

// The instructions of a block that only `head` leads to, without its jump; TOO_LONG if it won't do.
static unsigned arm_length(const MBlock *arm, const MBlock *head) {
    if (arm == head || arm->preds.count != 1 || mblock_has_address(arm) ||
        arm->last->kind != INST_B || arm->succs.count != 1)
        return TOO_LONG;
    unsigned length = 0;
    for (const MInst *inst = arm->first; inst != arm->last; inst = inst->next) {
        if (mkind_is_pseudo(inst->kind) || inst->cond != ARM_AL || inst->vpt != VPT_NONE ||
            inst->glued || !minst_can_be_conditional(inst) || minst_writes_flags(inst) ||
            minst_is_terminator(inst) || minst_has(inst, ROW_UPDATES_SP) || length > 8)
            return TOO_LONG;
        length += inst_timing((InstKind)inst->kind, inst->size).cycles;
    }
    return length;
}

static bool tests_zero(const MInst *branch) {
    const MInst *compare = branch->prev;
    return compare && compare->kind == INST_CMP_IMM && compare->operands[1].imm == 0 &&
           (branch->cond == ARM_EQ || branch->cond == ARM_NE) && reg_is_low(minst_reg(compare, 0));
}

// In quarters of a cycle. A branch takes one cycle, or two if taken; IT often shares its compare's.
static bool pays_for_triangle(const Context *ctx, const MInst *branch, const MBlock *arm,
                              unsigned length) {
    if (optimising_for_size(ctx))
        return length <= 4 && !tests_zero(branch) && arm != branch->block->next;
    uint64_t total = branch->block->frequency, through = MIN(arm->frequency, total);
    return (4 * length + 2) * total <= (total - through) * 8 + through * (4 + 4 * length) + total;
}

static bool pays_for_diamond(const Context *ctx, const MInst *branch, unsigned length) {
    return optimising_for_size(ctx) ? length <= 4 && !tests_zero(branch) : length <= 4;
}

static void take_in(MInst *branch, MBlock *arm, ArmCond cond) {
    for (MInst *inst = arm->first, *next; inst != arm->last; inst = next) {
        next = inst->next;
        inst->cond = (uint8_t)cond;
        inst->loc = debug_speculated(arm->func->source, inst->loc, branch->loc);
        minst_place(inst, branch->block, branch);
    }
    mir_remove_edge(branch->block, arm);
    mblock_remove(arm);
}

static void end_with_jump(MInst *branch, MBlock *join) {
    MBlock *head = branch->block;
    minst_remove(branch);
    head->last->operands[0].block = join;
    mir_add_edge(head, join);
    if (join == head->next && join->preds.count == 1 && !mblock_has_address(join))
        mblock_absorb(head, join);
}

static bool try_predicate(const Context *ctx, MBlock *head) {
    MInst *branch = head->last->prev;
    if (head->last->kind != INST_B || !branch || branch->kind != INST_B_COND ||
        head->succs.count != 2 || mblock_first_terminator(head) != branch)
        return false;
    MBlock *arms[] = {branch->operands[0].block, head->last->operands[0].block};
    ArmCond conds[] = {(ArmCond)branch->cond, arm_cond_invert((ArmCond)branch->cond)};
    unsigned lengths[] = {arm_length(arms[0], head), arm_length(arms[1], head)};
    for (unsigned i = 0; i < 2; i++) {
        if (lengths[i] < TOO_LONG && arms[i]->succs.items[0] == arms[1 - i] &&
            pays_for_triangle(ctx, branch, arms[i], lengths[i])) {
            take_in(branch, arms[i], conds[i]);
            end_with_jump(branch, arms[1 - i]);
            return true;
        }
    }
    if (!pays_for_diamond(ctx, branch, lengths[0] + lengths[1]) ||
        arms[0]->succs.items[0] != arms[1]->succs.items[0])
        return false;
    MBlock *join = arms[0]->succs.items[0];
    for (unsigned i = 0; i < 2; i++)
        take_in(branch, arms[i], conds[i]);
    end_with_jump(branch, join);
    return true;
}

static void predicate(Context *ctx, MFunc *func) {
    for (MBlock *block = func->entry; block; block = block->next)
        while (try_predicate(ctx, block))
            continue;
}

const Pass predicate_pass = {"predicate", .run_on_machine = predicate};
