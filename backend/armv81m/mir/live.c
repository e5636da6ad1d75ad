// Liveness of physical registers, as one word of units for each block.
#include "backend/armv81m/mir/mir.h"

uint64_t mblock_live_out(const MBlock *block) {
    uint64_t live = reg_units(REG_SP) | block->func->reserved_units;
    for (uint32_t i = 0; i < block->succs.count; i++)
        live |= block->succs.items[i]->live_in;
    return live;
}

typedef struct {
    uint64_t defs, live_out;
    bool is_pending;
} BlockSummary;

void mir_find_live_units(MFunc *func) {
    Arena scratch = {0};
    BlockSummary *summaries = NEW_ARRAY(&scratch, BlockSummary, func->block_count);
    MBlock **pending = NEW_ARRAY(&scratch, MBlock *, func->block_count);
    uint32_t pending_count = 0;
    FOR_MBLOCKS(block, func) {
        block->live_in = 0;
        FOR_MINSTS_BACKWARDS(inst, block) {
            MEffects effects = minst_effects(inst);
            block->live_in = live_before(effects, block->live_in);
            summaries[block->id].defs |= effects.defs;
        }
        summaries[block->id].is_pending = true;
        pending[pending_count++] = block;
    }
    FOR_MBLOCKS(block, func)
        summaries[block->id].live_out = mblock_live_out(block);
    while (pending_count > 0) {
        MBlock *block = pending[--pending_count];
        BlockSummary *summary = &summaries[block->id];
        summary->is_pending = false;
        uint64_t added = summary->live_out & ~summary->defs & ~block->live_in;
        block->live_in |= added;
        for (uint32_t i = 0; added && i < block->preds.count; i++) {
            MBlock *pred = block->preds.items[i];
            summaries[pred->id].live_out |= added;
            if (!summaries[pred->id].is_pending) {
                summaries[pred->id].is_pending = true;
                pending[pending_count++] = pred;
            }
        }
    }
    arena_free(&scratch);
}
