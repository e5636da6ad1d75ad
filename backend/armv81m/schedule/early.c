// Schedules in machine SSA, where no reuse of a register gets in the way. It minds how many
// registers each order needs, and what it would make the allocator copy.
#include "backend/armv81m/mir/forms.h"
#include "backend/armv81m/mir/masks.h"
#include "backend/armv81m/passes/passes.h"
#include "backend/armv81m/schedule/region.h"

// In simulated instructions.
enum { LARGE_BUDGET = 16000, SMALL_BUDGET = 2000, MOVES_EACH = 16 };
// The operands of an access with an offset, and of one that writes back.
enum { BASE = 1, OFFSET = 2, OLD_BASE = 2, STEP = 3 };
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

static DyingValue describe(const Scheduler *s, Reg reg) {
    RegClass reg_class = mir_reg_class(s->func, reg);
    const MInst *def = vreg_info(s->func, reg)->def;
    bool is_empty = def && def->kind == PSEUDO_UNDEF;
    return (DyingValue){local_of(s, reg)->readers, class_is_core(reg_class) ? BANK_CORE : BANK_FP,
                        is_empty ? 0 : class_layout(s->func->machine, reg_class).size / 4};
}

// A small step is likely to get a 16-bit row, and so to share a cycle with another.
static Pairing likely_pairing(const MInst *inst) {
    bool is_step = inst->kind == INST_ADD_IMM || inst->kind == INST_SUB_IMM;
    return is_step && inst->operands[2].kind == MO_IMM && inst->operands[2].imm >= 0 &&
                   inst->operands[2].imm <= UINT8_MAX
               ? PAIRS_EITHER
               : PAIRS_NEVER;
}

static bool are_neighbouring_words(const MInst *a, const MInst *b) {
    if ((a->kind != INST_LDR_IMM && a->kind != INST_STR_IMM) || b->kind != a->kind ||
        MIN(a->access.align, b->access.align) < 4 || a->access.is_volatile ||
        b->access.is_volatile || a->operands[BASE].kind != b->operands[BASE].kind ||
        minst_reg(a, BASE) != minst_reg(b, BASE))
        return false;
    int64_t gap = a->operands[OFFSET].imm - b->operands[OFFSET].imm;
    return gap == 4 || gap == -4;
}

// Notes what will take less time after allocation, if it stands together.
static void foresee_pairs(Region *region, bool has_vectors) {
    for (uint32_t i = 0; i < region->count; i++) {
        Node *node = &region->nodes[i];
        node->pairing = (uint8_t)(has_vectors ? likely_pairing(node->inst) : PAIRS_NEVER);
        for (uint32_t j = 0; j < i && !node->twin; j++) {
            Node *other = &region->nodes[j];
            if (!other->twin && are_neighbouring_words(other->inst, node->inst)) {
                node->twin = other;
                other->twin = node;
            }
        }
    }
}

static void add_node(const Scheduler *s, MInst *inst) {
    uint32_t index = s->region->count;
    Node *node = region_add(s->region, inst);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const MOperand *operand = &inst->operands[i];
        if (!operand_is_virtual(operand))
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

// Whether `access`, if it came after `stepper`, could use the base that this writes back.
static bool can_rebase(const MInst *access, const MInst *stepper) {
    if (!access_forms(access->kind) || !minst_has(stepper, ROW_WRITES_BACK) ||
        inst_info((InstKind)stepper->kind)->operand_count != STEP + 1 ||
        stepper->operands[STEP].kind != MO_IMM)
        return false;
    Reg base = minst_reg(stepper, OLD_BASE);
    return access->operands[BASE].kind == MO_REG && minst_reg(access, BASE) == base &&
           minst_reg(access, 0) != base &&
           inst_accepts_immediate((InstKind)access->kind, access->size, OFFSET,
                                  access->operands[OFFSET].imm - stepper->operands[STEP].imm);
}

// The node would rather come after the `readers` of a register that it overwrites.
static void prefer_after(const Scheduler *s, uint32_t index, uint64_t readers) {
    Node *node = &s->region->nodes[index];
    for (readers &= ~node_bit(index); readers; readers &= readers - 1)
        if (!can_rebase(s->region->nodes[trailing_zeros(readers)].inst, node->inst))
            node->should_follow |= node_bit(trailing_zeros(readers));
}

static void rebase_accesses(const Scheduler *s, const MInst *end) {
    for (uint32_t i = 0; i < s->region->count; i++) {
        const MInst *stepper = s->region->nodes[i].inst;
        if (!minst_has(stepper, ROW_WRITES_BACK))
            continue;
        for (MInst *inst = stepper->next; inst != end; inst = inst->next) {
            if (can_rebase(inst, stepper)) {
                inst->operands[BASE].reg =
                    minst_reg(stepper, (uint32_t)stepper->operands[OLD_BASE].tied_to);
                inst->operands[OFFSET].imm -= stepper->operands[STEP].imm;
            }
        }
    }
}

// Those that read `reg`, or a value that takes over its register through a tied operand. The search
// stops at the node `last`. Only the final reader can take a register over.
static uint64_t register_readers(const Scheduler *s, Reg reg, uint32_t last) {
    uint64_t direct = local_of(s, reg)->readers, all = direct;
    for (direct &= ~node_bit(last); direct; direct &= direct - 1) {
        const MInst *reader = s->region->nodes[trailing_zeros(direct)].inst;
        FOR_OPERANDS(operand, reader)
            if (operand_is_use(operand) && operand->reg == reg && operand->tied_to != NOT_TIED &&
                is_power_of_two(direct))
                all |= register_readers(s, minst_reg(reader, (uint32_t)operand->tied_to), last);
    }
    return all;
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
        prefer_after(s, maker, register_readers(s, block->params.items[i], maker));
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
            if (!operand_is_virtual(operand))
                continue;
            if (!local_of(s, operand->reg)->is_counted)
                count_value(s, operand->reg);
            if (!operand->is_def && operand->tied_to != NOT_TIED && dies_in_region(s, operand->reg))
                prefer_after(s, i, local_of(s, operand->reg)->readers);
        }
    }
    // What merely passes through is not seen, so outside a loop's whole body little may be added.
    uint32_t peak[BANK_COUNT];
    region_peak_pressure(region, peak);
    region->room[BANK_CORE] =
        MAX(peak[BANK_CORE] + 1, region->is_cyclic ? (uint32_t)SAFE_CORE_WORDS : 0);
    region->room[BANK_FP] =
        region->is_cyclic ? FP_WORDS : MIN(MAX(peak[BANK_FP], FP_WORDS / 2U), (uint32_t)FP_WORDS);
}

// An undefined register should be taken for no longer than it must.
static void bring_undefs_close(const Scheduler *s) {
    for (uint32_t i = 0; i < s->region->count; i++) {
        MInst *inst = s->region->nodes[i].inst;
        FOR_OPERANDS(operand, inst) {
            const VirtualReg *info =
                operand_is_virtual(operand) ? vreg_info(s->func, operand->reg) : NULL;
            if (info && info->def && info->def->kind == PSEUDO_UNDEF && info->use_count == 1)
                minst_place(info->def, inst->block, inst);
        }
    }
}

static bool ends_region(const MInst *inst) {
    return minst_is_barrier(inst) || inst->kind == PSEUDO_LOOP_DEC ||
           inst->kind == PSEUDO_LOOP_START;
}

// A scalar loop gets enough to try moving each of its instructions, at a whole simulation a move.
static uint32_t search_budget(const Region *region, const MBlock *block, bool has_vectors) {
    uint32_t needed = region->is_cyclic ? MOVES_EACH * region->count * region->count : 0;
    if (mblock_loops_to_itself(block))
        return has_vectors ? LARGE_BUDGET : MIN(MAX(needed, SMALL_BUDGET), LARGE_BUDGET);
    return has_vectors && block->loop_depth > 0 ? SMALL_BUDGET : 0;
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
    // A comparison stays beside its branch, so that what comes before may spoil the flags.
    Node *last = &region->nodes[region->count - 1];
    if (last->effects.defs & UNITS_FLAGS)
        last->must_follow = low_bits(region->count - 1);
    if (starts_block && mblock_loops_to_itself(block) &&
        (end->kind == PSEUDO_LOOP_DEC || end == mblock_tail(block)))
        follow_back_edge(s, block);
    if (region->is_cyclic)
        foresee_pairs(region, has_vectors);
    weigh_registers(s);
    region_schedule(region, search_budget(region, block, has_vectors), end);
    rebase_accesses(s, end);
    bring_undefs_close(s);
    return end;
}

// Longer lives for registers cost bytes, so scalar code is left alone unless speed is the aim.
static void schedule_early(Context *ctx, MFunc *func) {
    bool takes_scalars = ctx->options.level == LEVEL_O2 || ctx->options.level == LEVEL_O3;
    if (ctx->options.level == LEVEL_OG || !(takes_scalars || func->has_vectors))
        return;
    Region region;
    region.weighs_pressure = true;
    Scheduler s = {func, &region, NEW_ARRAY(ctx->scratch, Local, func->vregs.count), 0};
    mir_scan_vregs(func);
    FOR_MBLOCKS(block, func) {
        bool has_vectors = func->has_vectors && mblock_has_vector_code(block);
        if (block->frequency <= COLD_FREQUENCY || !(takes_scalars || has_vectors))
            continue;
        for (MInst *inst = block->first; inst;)
            inst = ends_region(inst) ? minst_next(inst) : schedule_region(&s, inst, has_vectors);
    }
}

const Pass schedule_early_pass = {"schedule-early", .run_on_machine = schedule_early};
