// Lets a function return early without building its frame.
//
// The blocks that need the frame, and all that they lead to, run with it. The rest stay outside, if
// that leaves a way out of the function. A block that only returns is copied rather than shared.
#include "backend/armv81m/passes/frame.h"

enum { MOST_PROLOGUES = 2, LONGEST_COPIED_EXIT = 3 };

static bool inst_needs_frame(const MInst *inst, const FrameLayout *layout) {
    MEffects effects = minst_effects(inst);
    uint64_t saved = (layout->core_saved & ~UNITS_CALLER_SAVED) | layout->fp_saved;
    if (inst->kind == PSEUDO_CALL || (effects.defs & reg_units(REG_LR)) ||
        ((effects.defs | effects.uses) & (saved | reg_units(REG_SP))))
        return true;
    FOR_OPERANDS(operand, inst)
        if (operand->kind == MO_FRAME)
            return true;
    return false;
}

static bool block_needs_frame(const MBlock *block, const FrameLayout *layout) {
    FOR_EVERY_MINST(inst, block)
        if (inst_needs_frame(inst, layout))
            return true;
    return block->loop_depth > 0 || block->is_loop_header;
}

static bool is_short_exit(const MBlock *block, const FrameLayout *layout) {
    unsigned length = 0;
    FOR_EVERY_MINST(inst, block)
        length += inst->kind == PSEUDO_ASM ? LONGEST_COPIED_EXIT : 1;
    return block->succs.count == 0 && length <= LONGEST_COPIED_EXIT && !mblock_has_address(block) &&
           !block_needs_frame(block, layout);
}

static void spread(Context *ctx, MFunc *func, const FrameLayout *layout, bool *framed) {
    MBlockVec pending = {0};
    FOR_MBLOCKS(block, func)
        if (block_needs_frame(block, layout) || mblock_has_address(block))
            vec_push(ctx->scratch, &pending, block);
    while (pending.count > 0) {
        MBlock *block = vec_pop(&pending);
        for (uint32_t i = 0; !framed[block->id] && i < block->succs.count; i++)
            vec_push(ctx->scratch, &pending, block->succs.items[i]);
        framed[block->id] = true;
    }
}

static MBlock *copy_exit(MBlock *from, MBlock *exit) {
    // It must not come between `from` and the block that it falls into.
    MBlock *copy = mblock_new(from->func, from->next == exit ? from : exit);
    copy->frequency = MIN(from->frequency / 2 + 1, exit->frequency);
    MBuilder b = {from->func, copy, NULL, 0};
    FOR_EVERY_MINST(inst, exit)
        mir_clone(&b, inst);
    mir_redirect(from, exit, copy);
    return copy;
}

// Whether some way out avoids the frame, and few enough lead into it.
static bool pays(const MFunc *func, const FrameLayout *layout, const bool *framed) {
    unsigned exits = 0, entries = 0;
    FOR_MBLOCKS(block, func) {
        if (framed[block->id])
            continue;
        exits += block->succs.count == 0 && block->last->kind != PSEUDO_UNREACHABLE;
        for (uint32_t i = 0; i < block->succs.count; i++) {
            const MBlock *succ = block->succs.items[i];
            if (framed[succ->id])
                (*(is_short_exit(succ, layout) ? &exits : &entries))++;
        }
    }
    return exits > 0 && entries <= MOST_PROLOGUES;
}

bool *frame_shrink_wrap(Context *ctx, MFunc *func, const FrameLayout *layout) {
    if (ctx->options.level < LEVEL_O1 || optimising_for_size(ctx) || layout->total_bytes == 0 ||
        func->frame.is_dynamic || func->frame.pushed_arg_count || func->frame.returns_twice)
        return NULL;
    uint32_t edge_count = 0, old_count = func->block_count;
    FOR_MBLOCKS(block, func)
        edge_count += block->succs.count;
    bool *framed = NEW_ARRAY(ctx->scratch, bool, old_count + edge_count);
    spread(ctx, func, layout, framed);
    if (framed[func->entry->id] || !pays(func, layout, framed))
        return NULL;
    FOR_MBLOCKS(block, func) {
        // Redirecting an edge moves the last successor into its place.
        for (uint32_t i = block->succs.count; !framed[block->id] && i-- > 0;) {
            MBlock *succ = block->succs.items[i];
            if (!framed[succ->id] || succ->id >= old_count || succ->preds.count == 1)
                continue;
            if (is_short_exit(succ, layout))
                copy_exit(block, succ);
            else
                framed[mir_split_edge(block, succ)->id] = true;
        }
    }
    return framed;
}
