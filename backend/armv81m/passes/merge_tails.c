// For size: where two blocks end with the same instructions, one jumps into the other.

#include "backend/armv81m/mir/short_forms.h"
#include "backend/armv81m/passes/passes.h"
#include "cc/ir/debug_point.h"

enum { MOST_CANDIDATES = 24, JUMP_BYTES = 2 };

static bool same_inst(const MInst *a, const MInst *b) {
    if (a->kind != b->kind || a->operand_count != b->operand_count || a->cond != b->cond ||
        a->vpt != b->vpt || a->size != b->size || a->is_unsigned != b->is_unsigned ||
        a->sets_flags != b->sets_flags || a->glued || b->glued || a->kind == PSEUDO_ENTRY ||
        a->kind == PSEUDO_ASM)
        return false;
    for (uint32_t i = 0; i < a->operand_count; i++)
        if (!moperand_equal(&a->operands[i], &b->operands[i]))
            return false;
    return true;
}

// The instructions with which two blocks end alike, from `starts` on.
typedef struct {
    MInst *starts[2];
    int saving; // in bytes, if the first block jumps to the second's
} Tail;

static bool falls_through(const MBlock *block) {
    return block->last->kind == INST_B && block->last->operands[0].block == block->next;
}

static bool is_fallen_into(const MBlock *block) {
    for (uint32_t i = 0; i < block->preds.count; i++)
        if (block->preds.items[i] == block->prev)
            return true;
    return false;
}

static Tail common_tail(const MBlock *loser, const MBlock *keeper) {
    Tail tail = {{NULL, NULL}, 0};
    int bytes = 0;
    for (MInst *a = loser->last, *b = keeper->last; a && b && same_inst(a, b);
         a = a->prev, b = b->prev) {
        if ((a->prev && a->prev->glued) || (b->prev && b->prev->glued))
            break;
        bytes += a->next || !falls_through(loser) ? (int)guess_size(a) : 0;
        // A block that goes altogether needs no jump, unless something falls into it.
        int jump = a->prev || is_fallen_into(loser) ? JUMP_BYTES : 0;
        if (!(a->prev && minst_is_terminator(a->prev)) &&
            !(b->prev && minst_is_terminator(b->prev)) && a->kind != INST_B &&
            bytes - jump > tail.saving)
            tail = (Tail){{a, b}, bytes - jump};
    }
    return tail;
}

// Makes `first` the start of a block.
static MBlock *start_block_at(MInst *first) {
    MBlock *head = first->block;
    if (!first->prev)
        return head;
    MBlock *tail = mblock_new(head->func, head);
    tail->frequency = head->frequency;
    tail->loop_depth = head->loop_depth;
    for (MInst *inst = first, *next; inst; inst = next) {
        next = inst->next;
        minst_place(inst, tail, NULL);
    }
    while (head->succs.count > 0) {
        mir_add_edge(tail, vec_last(&head->succs));
        mir_remove_edge(head, vec_last(&head->succs));
    }
    MBuilder b = {head->func, head, NULL, first->loc};
    MIR(&b, INST_B, mo_block(tail));
    mir_add_edge(head, tail);
    return tail;
}

static void keep_common_debug_facts(MInst *twin, const MInst *inst) {
    twin->loc = debug_shared(twin->block->func->source, twin->loc, inst->loc);
    twin->block->arrivals.count = 0;
    for (uint32_t i = 0; i < twin->operand_count; i++)
        if (twin->operands[i].origin != inst->operands[i].origin)
            twin->operands[i].origin = REG_NONE;
}

static MBlock *merge(Tail tail) {
    MBlock *loser = tail.starts[0]->block, *shared = start_block_at(tail.starts[1]);
    MBuilder b = {loser->func, loser, NULL, tail.starts[0]->loc};
    // What was known of an access on one path need not hold on the other.
    for (MInst *inst = tail.starts[0], *twin = shared->first, *next; inst;
         inst = next, twin = twin->next) {
        next = inst->next;
        twin->access =
            (MemAccess){.align = MIN(twin->access.align, inst->access.align),
                        .is_volatile = twin->access.is_volatile || inst->access.is_volatile,
                        .ordering = MAX(twin->access.ordering, inst->access.ordering)};
        keep_common_debug_facts(twin, inst);
        minst_remove(inst);
    }
    while (loser->succs.count > 0)
        mir_remove_edge(loser, vec_last(&loser->succs));
    MIR(&b, INST_B, mo_block(shared));
    mir_add_edge(loser, shared);
    return shared;
}

// Makes the best merger among the blocks, and updates the list. False if there is none.
static bool merge_best(MBlockVec *blocks) {
    Tail best = {{NULL, NULL}, 0};
    uint32_t loser = 0, keeper = 0;
    for (uint32_t i = 0; i < blocks->count; i++) {
        for (uint32_t k = 0; k < blocks->count; k++) {
            Tail tail = i == k ? best : common_tail(blocks->items[i], blocks->items[k]);
            if (tail.saving > best.saving) {
                best = tail;
                loser = i;
                keeper = k;
            }
        }
    }
    if (best.saving == 0)
        return false;
    blocks->items[keeper] = merge(best);
    blocks->items[loser] = vec_last(blocks);
    blocks->count--;
    return true;
}

static bool can_take_part(const MBlock *block) {
    const MInst *first = mblock_first_terminator(block);
    return !block->is_tail_predicated &&
           (block->succs.count == 0 || first->kind == INST_B || first->kind == INST_B_COND);
}

static void merge_group(Context *ctx, const MBlockVec *group) {
    MBlockVec blocks = {0};
    for (uint32_t i = 0; i < group->count && blocks.count < MOST_CANDIDATES; i++)
        if (can_take_part(group->items[i]))
            vec_push(ctx->scratch, &blocks, group->items[i]);
    while (blocks.count > 1 && merge_best(&blocks))
        continue;
}

static void merge_tails(Context *ctx, MFunc *func) {
    if (!optimising_for_size(ctx))
        return;
    MBlockVec exits = {0};
    FOR_MBLOCKS(block, func)
        if (block->succs.count == 0)
            vec_push(ctx->scratch, &exits, block);
    merge_group(ctx, &exits);
    for (MBlock *block = func->last_block; block; block = block->prev)
        if (block->preds.count > 1)
            merge_group(ctx, &block->preds);
    tidy_branches_pass.run_on_machine(ctx, func);
}

const Pass merge_tails_pass = {"merge-tails", .run_on_machine = merge_tails};
