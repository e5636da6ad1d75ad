// Cleans up the control flow that allocation and frame lowering leave.
#include "backend/armv81m/passes/passes.h"

enum { LONGEST_THREAD = 8, LONGEST_COPIED_EXIT = 3, LONGEST_COPIED_TEST = 4 };

static bool is_only_jump(const MBlock *block) {
    return block->first == block->last && block->first->kind == INST_B && block->prev &&
           !(block->source && block->source->keeps_jump);
}

static MBlock *final_target(MBlock *block) {
    for (unsigned steps = 0; steps < LONGEST_THREAD && is_only_jump(block); steps++)
        block = block->succs.items[0];
    return block;
}

// Loop instructions go only one way, and not far, so their targets stay as they are.
static bool has_plain_branches(const MBlock *block) {
    for (const MInst *inst = mblock_first_terminator(block); inst; inst = inst->next)
        if (inst->kind != INST_B && inst->kind != INST_B_COND && inst->kind != PSEUDO_JUMP_TABLE)
            return false;
    return true;
}

// One walk serves all the entries, of which there may be thousands.
static void thread_table(MBlock *block) {
    while (block->succs.count > 0)
        mir_remove_edge(block, vec_last(&block->succs));
    for (MInst *inst = mblock_first_terminator(block); inst; inst = inst->next) {
        FOR_OPERANDS(operand, inst) {
            if (operand->kind == MO_BLOCK) {
                operand->block = final_target(operand->block);
                mir_add_edge(block, operand->block);
            }
        }
    }
}

static void thread_jumps(MBlock *block) {
    bool is_plain = has_plain_branches(block);
    if (is_plain && block->last->kind == PSEUDO_JUMP_TABLE && block->succs.count > 1) {
        thread_table(block);
        return;
    }
    if (!is_plain && (block->last->kind != INST_B || block->succs.count < 2))
        return;
    for (uint32_t i = block->succs.count; i-- > 0;) {
        MBlock *succ = block->succs.items[i], *target = final_target(succ);
        if (target != succ && (is_plain || succ == block->last->operands[0].block))
            mir_redirect(block, succ, target);
    }
    if (is_plain && block->succs.count == 1 && block->last->prev &&
        block->last->prev->kind == INST_B_COND)
        minst_remove(block->last->prev);
}

static bool ends_in_lone_jump(const MBlock *block) {
    return block->last->kind == INST_B && mblock_first_terminator(block) == block->last;
}

static bool can_absorb_successor(const MBlock *block) {
    if (!ends_in_lone_jump(block))
        return false;
    const MBlock *succ = block->succs.items[0];
    return succ != block && succ->preds.count == 1 && !mblock_has_address(succ) &&
           (succ == block->next || succ->succs.count == 0);
}

// Replaces the jump that ends `block` by a copy of its target.
static void append_copy(MBlock *block, MBlock *target) {
    minst_remove(block->last);
    mir_remove_edge(block, target);
    MBuilder b = {block->func, block, NULL, 0};
    FOR_EVERY_MINST(inst, target)
        mir_clone(&b, inst);
    for (uint32_t i = 0; i < target->succs.count; i++)
        mir_add_edge(block, target->succs.items[i]);
}

// A jump to a short way out becomes a copy of it.
static void copy_exit(const Context *ctx, MBlock *block) {
    MBlock *exit = block->succs.items[0];
    unsigned length = 0, longest = optimising_for_size(ctx) ? 1 : LONGEST_COPIED_EXIT;
    for (const MInst *inst = exit->first; inst && length <= longest; inst = inst->next)
        length += inst->kind == PSEUDO_ASM ? longest : 1;
    bool is_wide_pop =
        exit->last->kind == PSEUDO_POP_RETURN && (exit->last->operands[0].units & 0x1f00);
    if (exit->succs.count > 0 || exit == block->next || length > longest ||
        (optimising_for_size(ctx) && (is_wide_pop || exit->last->kind == PSEUDO_TAIL_CALL)))
        return;
    append_copy(block, exit);
}

// A jump to a short block that ends in a conditional branch, such as the end of a loop, becomes a
// copy of it. That saves the jump's two cycles on the way that the branch takes.
static void copy_test(MBlock *block) {
    MBlock *test = block->succs.items[0];
    const MInst *branch = test->last->prev;
    if (test == block || test == block->next || test->last->kind != INST_B || !branch ||
        branch->kind != INST_B_COND || mblock_first_terminator(test) != branch ||
        block->loop_depth == 0 || block->frequency < test->frequency / 16)
        return;
    unsigned length = 0;
    for (const MInst *inst = test->first; inst != branch; inst = inst->next)
        if (++length > LONGEST_COPIED_TEST || mkind_is_pseudo(inst->kind))
            return;
    test->frequency -= MIN(block->frequency, test->frequency - 1);
    append_copy(block, test);
}

static void remove_orphans(MFunc *func) {
    FOR_MBLOCKS(block, func)
        if (block->prev && block->preds.count == 0 && !mblock_has_address(block))
            mblock_remove(block);
}

static void tidy_branches(Context *ctx, MFunc *func) {
    FOR_MBLOCKS(block, func)
        thread_jumps(block);
    remove_orphans(func);
    for (MBlock *block = func->entry; block; block = block->next) {
        while (can_absorb_successor(block))
            mblock_absorb(block, block->succs.items[0]);
        if (ctx->options.level != LEVEL_O0 && ends_in_lone_jump(block))
            copy_exit(ctx, block);
    }
    remove_orphans(func);
}

const Pass tidy_branches_pass = {"tidy-branches", .run_on_machine = tidy_branches};

static void copy_tests(Context *ctx, MFunc *func) {
    if (ctx->options.level != LEVEL_O2 && ctx->options.level != LEVEL_O3)
        return;
    FOR_MBLOCKS(block, func)
        if (ends_in_lone_jump(block))
            copy_test(block);
    remove_orphans(func);
}

const Pass copy_tests_pass = {"copy-tests", .run_on_machine = copy_tests};
