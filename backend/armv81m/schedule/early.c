// Schedules vector code and hardware loops in machine SSA, where no reuse of a register gets in the
// way. It minds how many registers each order needs, and what it would make the allocator copy.
#include "backend/armv81m/mir/masks.h"
#include "backend/armv81m/passes/passes.h"
#include "backend/armv81m/schedule/region.h"

// In simulated instructions.
enum { VECTOR_LOOP_BUDGET = 24000, OTHER_BUDGET = 3000 };
enum { FP_WORDS = 32, SAFE_CORE_WORDS = 10, NO_NODE = REGION_LIMIT };

typedef struct {
    uint32_t stamp; // the rest holds only for the region that has this number
    uint32_t use_count;
    uint64_t readers;
    uint8_t maker;
    bool is_param, is_counted;
} Local;

typedef struct {
    MFunc *func;
    Region *region;
    Local *locals; // by virtual register
    uint32_t stamp;
} Scheduler;

static Local *local_of(const Scheduler *s, Reg reg) {
    Local *local = &s->locals[vreg_index(reg)];
    if (local->stamp != s->stamp)
        *local = (Local){.stamp = s->stamp, .maker = NO_NODE};
    return local;
}

static bool is_virtual(const MOperand *operand) {
    return operand->kind == MO_REG && reg_is_virtual(operand->reg);
}

static DyingValue describe(const Scheduler *s, Reg reg) {
    RegClass reg_class = mir_reg_class(s->func, reg);
    const MInst *def = vreg_info(s->func, reg)->def;
    bool is_empty = def && def->kind == PSEUDO_UNDEF;
    return (DyingValue){local_of(s, reg)->readers, class_is_core(reg_class) ? BANK_CORE : BANK_FP,
                        is_empty ? 0 : class_layout(s->func->machine, reg_class).size / 4};
}

static void add_node(const Scheduler *s, MInst *inst) {
    uint32_t index = s->region->count;
    Node *node = region_add(s->region, inst);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const MOperand *operand = &inst->operands[i];
        if (!is_virtual(operand))
            continue;
        Local *local = local_of(s, operand->reg);
        if (operand->is_def) {
            local->maker = (uint8_t)index;
            continue;
        }
        if (local->maker != NO_NODE && !(local->readers & node_bit(index))) {
            node->must_follow |= node_bit(local->maker);
            region_feed(s->region, node, local->maker, operand->reg, operand->reg);
        }
        node->is_early_clobber |= minst_input_stays_apart(inst, i);
        local->readers |= node_bit(index);
        local->use_count++;
    }
}

// A parameter and its next value share a register if the one is dead before the other is made.
static void follow_back_edge(const Scheduler *s, const MBlock *block) {
    const MInst *args = mblock_succ_args(block, block);
    region_close_loop(s->region);
    for (uint32_t i = 0; i < block->params.count; i++) {
        Local *param = local_of(s, block->params.items[i]);
        uint32_t maker = local_of(s, minst_reg(args, i + 1))->maker;
        param->is_param = true;
        if (maker == NO_NODE)
            continue;
        s->region->nodes[maker].should_follow |= param->readers & ~node_bit(maker);
        for (uint64_t left = param->readers; left; left &= left - 1) {
            Node *reader = &s->region->nodes[trailing_zeros(left)];
            region_feed(s->region, reader, maker, minst_reg(args, i + 1), block->params.items[i]);
        }
    }
}

static bool dies_in_region(const Scheduler *s, Reg reg) {
    const Local *local = local_of(s, reg);
    const MInst *def = vreg_info(s->func, reg)->def;
    bool is_own = local->maker != NO_NODE || local->is_param ||
                  (def && def->block == s->region->nodes[0].inst->block);
    return is_own && local->use_count == vreg_info(s->func, reg)->use_count;
}

static void count_value(const Scheduler *s, Reg reg) {
    Region *region = s->region;
    Local *local = local_of(s, reg);
    DyingValue value = describe(s, reg);
    bool dies = dies_in_region(s, reg);
    local->is_counted = true;
    if (local->maker == NO_NODE)
        region->live_at_start[value.bank] += value.words;
    else if (!dies || value.readers)
        region->nodes[local->maker].made_words[value.bank] += value.words;
    if (!dies || region->value_count == MOST_VALUES)
        return;
    for (uint64_t left = value.readers; left; left &= left - 1) {
        Node *reader = &region->nodes[trailing_zeros(left)];
        if (reader->input_count < MOST_FEEDS)
            reader->inputs[reader->input_count++] = (uint8_t)region->value_count;
    }
    region->values[region->value_count++] = value;
}

static void weigh_registers(const Scheduler *s) {
    Region *region = s->region;
    for (uint32_t i = 0; i < region->count; i++) {
        FOR_OPERANDS(operand, region->nodes[i].inst) {
            if (!is_virtual(operand))
                continue;
            if (!local_of(s, operand->reg)->is_counted)
                count_value(s, operand->reg);
            if (!operand->is_def && operand->tied_to != NOT_TIED && dies_in_region(s, operand->reg))
                region->nodes[i].should_follow |= local_of(s, operand->reg)->readers & ~node_bit(i);
        }
    }
    // What merely passes through is not seen, so outside a loop's whole body nothing may get worse.
    uint32_t peak[BANK_COUNT];
    region_peak_pressure(region, peak);
    region->room[BANK_CORE] =
        MAX(peak[BANK_CORE], region->is_cyclic ? (uint32_t)SAFE_CORE_WORDS : 0);
    region->room[BANK_FP] =
        region->is_cyclic ? FP_WORDS : MIN(MAX(peak[BANK_FP], FP_WORDS / 2U), (uint32_t)FP_WORDS);
}

// An undefined register should be taken for no longer than it must.
static void bring_undefs_close(const Scheduler *s) {
    for (uint32_t i = 0; i < s->region->count; i++) {
        MInst *inst = s->region->nodes[i].inst;
        FOR_OPERANDS(operand, inst) {
            const VirtualReg *info = is_virtual(operand) ? vreg_info(s->func, operand->reg) : NULL;
            if (info && info->def && info->def->kind == PSEUDO_UNDEF && info->use_count == 1)
                minst_place(info->def, inst->block, inst);
        }
    }
}

static bool ends_region(const MInst *inst) {
    return minst_is_barrier(inst) || inst->kind == PSEUDO_LOOP_DEC ||
           inst->kind == PSEUDO_LOOP_START;
}

// Returns the instruction after the region that starts at `first`.
static MInst *schedule_region(Scheduler *s, MInst *first, bool has_vectors) {
    Region *region = s->region;
    MBlock *block = first->block;
    bool starts_block = first == block->first;
    region->count = region->value_count = 0;
    region->live_at_start[BANK_CORE] = region->live_at_start[BANK_FP] = 0;
    region->is_cyclic = false;
    s->stamp++;
    MInst *end = first;
    for (; !ends_region(end) && region->count < REGION_LIMIT; end = end->next)
        if (end->kind != PSEUDO_UNDEF)
            add_node(s, end);
    if (region->count < 2)
        return end;
    if (starts_block && mblock_loops_to_itself(block) &&
        (end->kind == PSEUDO_LOOP_DEC || end == mblock_tail(block)))
        follow_back_edge(s, block);
    weigh_registers(s);
    region_schedule(region, has_vectors && region->is_cyclic ? VECTOR_LOOP_BUDGET : OTHER_BUDGET,
                    end);
    bring_undefs_close(s);
    return end;
}

static void schedule_loops(Context *ctx, MFunc *func) {
    if ((!func->has_vectors && !func->has_hardware_loops) || ctx->options.level == LEVEL_OG)
        return;
    Scheduler s = {func, NEW(ctx->scratch, Region),
                   NEW_ARRAY(ctx->scratch, Local, func->vregs.count), 0};
    s.region->weighs_pressure = true;
    mir_scan_vregs(func);
    FOR_MBLOCKS(block, func) {
        bool has_vectors =
            block->loop_depth > 0 && func->has_vectors && mblock_has_vector_code(block);
        if (!has_vectors && !(mblock_loops_to_itself(block) &&
                              mblock_first_terminator(block)->kind == PSEUDO_LOOP_END))
            continue;
        for (MInst *inst = block->first; inst;)
            inst = ends_region(inst) ? minst_next(inst) : schedule_region(&s, inst, has_vectors);
    }
}

const Pass schedule_loops_pass = {"schedule-loops", .run_on_machine = schedule_loops};
