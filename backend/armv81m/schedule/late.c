// Schedules every block once registers are known, to hide the latency of loads and multiplies and
// to pair 16-bit instructions. Regions are short, so the work is linear in a block's length.
#include "backend/armv81m/isa/encode.h"
#include "backend/armv81m/passes/passes.h"
#include "backend/armv81m/schedule/region.h"

enum { LONGEST_REGION = 32, LOOP_BUDGET = 2000 };

// The row that layout will choose, or INST_NONE if that can't be told yet.
static InstKind final_row(const MInst *inst, bool flags_dead) {
    if (inst->kind == INST_B_COND)
        return INST_T_B_COND;
    if (mkind_is_pseudo(inst->kind) || inst_info((InstKind)inst->kind)->features)
        return INST_NONE;
    McInst real = {
        .kind = (InstKind)inst->kind, .sets_flags = inst->sets_flags, .flags_dead = flags_dead};
    for (uint32_t i = 0; i < inst_info(real.kind)->operand_count; i++) {
        const MOperand *operand = &inst->operands[i];
        if (operand->kind != MO_REG && operand->kind != MO_IMM)
            return INST_NONE;
        real.operands[i] = operand->kind == MO_REG ? mc_reg(operand->reg) : mc_imm(operand->imm);
    }
    uint32_t bits = 0;
    return inst_choose_encoding(&real, false, &bits) ? real.kind : INST_NONE;
}

// An instruction that is short only because it may spoil the flags must stay where they are dead.
static void keep_short(Region *region, uint32_t index) {
    for (uint32_t i = 0; i < region->count; i++) {
        Node *other = &region->nodes[i];
        if (i < index && (other->effects.uses & UNITS_FLAGS))
            region->nodes[index].must_follow |= node_bit(i);
        else if (i > index && (other->effects.defs & UNITS_FLAGS))
            other->must_follow |= node_bit(index);
    }
}

static void find_pairings(Region *region, bool flags_live) {
    for (uint32_t i = region->count; i-- > 0;) {
        Node *node = &region->nodes[i];
        InstKind row = final_row(node->inst, !flags_live);
        node->pairing = (uint8_t)(row ? inst_pairing(row) : PAIRS_NEVER);
        if (row && inst_has(row, ROW_SETS_FLAGS_OUTSIDE_IT) && !node->inst->sets_flags)
            keep_short(region, i);
        flags_live = live_before(node->effects, flags_live ? UNITS_FLAGS : 0) & UNITS_FLAGS;
    }
}

// The answer only affects speed and size, so a guess will do.
static bool flags_are_wanted(MInst *inst) {
    enum { LONGEST_SEARCH = 4 };
    for (unsigned step = 0; inst && step < LONGEST_SEARCH; inst = minst_next(inst), step++)
        if (minst_reads_flags(inst) || minst_writes_flags(inst))
            return minst_reads_flags(inst);
    return false;
}

// Returns the instruction after the region that starts at `first`.
static MInst *schedule_region(Region *region, MInst *first) {
    MBlock *block = first->block;
    bool starts_block = first == block->first;
    region->count = 0;
    region->is_cyclic = false;
    MInst *end = first;
    for (; !minst_is_barrier(end) && region->count < LONGEST_REGION; end = minst_next(end))
        region_add(region, end);
    if (region->count < 2)
        return end;
    // The branch stays last, but the others should have its inputs ready.
    if (end->kind == INST_B_COND || end->kind == INST_CBZ || end->kind == INST_CBNZ)
        region_add(region, end);
    if (starts_block && minst_is_terminator(end) && mblock_loops_to_itself(block))
        region_close_loop(region);
    find_pairings(region, flags_are_wanted(end));
    region_schedule(region, region->is_cyclic ? LOOP_BUDGET : 0, end);
    return end;
}

static void schedule(Context *ctx, MFunc *func) {
    if (ctx->options.level == LEVEL_OG)
        return;
    Region region;
    region.weighs_pressure = false;
    region.live_at_start[BANK_CORE] = region.live_at_start[BANK_FP] = 0;
    FOR_MBLOCKS(block, func)
        for (MInst *inst = block->frequency > COLD_FREQUENCY ? block->first : NULL; inst;)
            inst = minst_is_barrier(inst) ? minst_next(inst) : schedule_region(&region, inst);
}

const Pass schedule_pass = {"schedule", .run_on_machine = schedule};
