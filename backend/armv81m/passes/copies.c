// Removes needless moves after allocation.
//
// Along each chain of blocks with one predecessor it numbers what the registers and spill slots
// hold. A move, constant or reload of what is already there goes, and a reader of a copy reads the
// original. Then definitions that nothing reads go, and a move that only one successor wants sinks
// into it, which is what lets a function return early without its frame.
#include "backend/armv81m/passes/passes.h"

enum { CORE_COUNT = 16, SLOTS_KNOWN = 8 };

// Numbers stand for themselves, above all that are handed out for unknown values.
#define NUMBER_BASE ((uint64_t)1 << 32)

typedef struct {
    uint64_t regs[CORE_COUNT];  // 0 if unknown
    uint8_t source[CORE_COUNT]; // the register that it was copied from
    struct {
        uint32_t object;
        uint64_t value;
    } slots[SLOTS_KNOWN];
} Contents;

typedef struct {
    MFunc *func;
    uint64_t next_value;
    Contents now;
} Numbering;

static bool is_move(const MInst *inst) {
    return inst->kind == INST_MOV_REG && inst->cond == ARM_AL && !inst->sets_flags &&
           minst_reg(inst, 0) != REG_SP && minst_reg(inst, 1) != REG_SP;
}

static uint64_t value_in(Numbering *n, Reg reg) {
    uint64_t *value = &n->now.regs[reg - REG_R0];
    return *value ? *value : (*value = ++n->next_value);
}

// The spill slot that the instruction loads or stores a core register at, or UINT32_MAX.
static uint32_t spill_slot(const MInst *inst) {
    if ((inst->kind != INST_LDR_IMM && inst->kind != INST_STR_IMM) ||
        inst->operands[1].kind != MO_FRAME)
        return UINT32_MAX;
    uint32_t object = inst->operands[1].frame_object;
    return inst->block->func->frame.objects.items[object].kind == FRAME_SPILL ? object : UINT32_MAX;
}

static uint64_t *slot_value(Numbering *n, uint32_t object) {
    if (n->now.slots[object % SLOTS_KNOWN].object != object) {
        n->now.slots[object % SLOTS_KNOWN].object = object;
        n->now.slots[object % SLOTS_KNOWN].value = 0;
    }
    return &n->now.slots[object % SLOTS_KNOWN].value;
}

// What the instruction's one result will be, if that is all it does; else 0.
static uint64_t result_value(Numbering *n, const MInst *inst) {
    if (is_move(inst))
        return value_in(n, minst_reg(inst, 1));
    if (inst->cond != ARM_AL || inst->sets_flags)
        return 0;
    if (inst->kind == INST_MOV_IMM)
        return NUMBER_BASE + (uint32_t)inst->operands[1].imm;
    if (inst->kind != INST_LDR_IMM || spill_slot(inst) == UINT32_MAX)
        return 0;
    uint64_t *value = slot_value(n, spill_slot(inst));
    return *value ? *value : (*value = ++n->next_value);
}

static void read_originals(Numbering *n, MInst *inst) {
    if (mkind_is_pseudo(inst->kind) || minst_has(inst, ROW_BRANCH))
        return;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        MOperand *operand = &inst->operands[i];
        if (!operand_is_use(operand) || !reg_is_core(operand->reg) ||
            operand->tied_to != NOT_TIED || minst_input_stays_apart(inst, i))
            continue;
        Reg source = n->now.source[operand->reg - REG_R0];
        // An instruction that updates its register keeps it, and with it its short form.
        if (source && n->now.regs[source - REG_R0] == n->now.regs[operand->reg - REG_R0] &&
            class_contains((RegClass)operand->reg_class, source) &&
            (reg_is_low(source) || !reg_is_low(operand->reg)) &&
            (minst_reg(inst, 0) != operand->reg || i == 0 || !inst->operands[0].is_def))
            operand->reg = source;
    }
}

static void forget(Numbering *n, uint64_t units) {
    for (units &= UNITS_CORE; units; units &= units - 1) {
        n->now.regs[trailing_zeros(units)] = 0;
        n->now.source[trailing_zeros(units)] = REG_NONE;
    }
}

static void number_inst(Numbering *n, MInst *inst) {
    uint64_t value = result_value(n, inst);
    if (value && n->now.regs[minst_reg(inst, 0) - REG_R0] == value) {
        minst_remove(inst);
        return;
    }
    read_originals(n, inst);
    if (inst->kind == INST_STR_IMM && spill_slot(inst) != UINT32_MAX) {
        uint64_t *stored = slot_value(n, spill_slot(inst)), data = value_in(n, minst_reg(inst, 0));
        if (*stored == data)
            minst_remove(inst);
        *stored = data;
        return;
    }
    forget(n, minst_effects(inst).defs);
    if (value) {
        n->now.regs[minst_reg(inst, 0) - REG_R0] = value;
        n->now.source[minst_reg(inst, 0) - REG_R0] =
            (uint8_t)(is_move(inst) ? minst_reg(inst, 1) : REG_NONE);
    }
}

// A branch on equality with a number tells one of its successors the number.
static void learn_from_branch(Contents *contents, const MBlock *from, const MBlock *to) {
    const MInst *branch = from->last->prev, *compare = branch ? branch->prev : NULL;
    if (!compare || branch->kind != INST_B_COND || compare->kind != INST_CMP_IMM ||
        compare->cond != ARM_AL || from->succs.count != 2 ||
        branch->cond != (branch->operands[0].block == to ? ARM_EQ : ARM_NE))
        return;
    contents->regs[minst_reg(compare, 0) - REG_R0] =
        NUMBER_BASE + (uint32_t)compare->operands[1].imm;
}

static void number_function(Context *ctx, MFunc *func) {
    Contents **at_end = NEW_ARRAY(ctx->scratch, Contents *, func->block_count);
    Numbering n = {.func = func};
    FOR_MBLOCKS(block, func) {
        const Contents *inherited =
            block->preds.count == 1 ? at_end[block->preds.items[0]->id] : NULL;
        n.now = inherited ? *inherited : (Contents){0};
        if (inherited)
            learn_from_branch(&n.now, block->preds.items[0], block);
        FOR_EVERY_MINST(inst, block)
            number_inst(&n, inst);
        if (block->succs.count > 1)
            at_end[block->id] = arena_copy(ctx->scratch, &n.now, sizeof n.now);
    }
}

static bool is_float_move(const MInst *inst) {
    return (inst->kind == INST_VMOV_S || inst->kind == INST_VMOV_D) && inst->cond == ARM_AL;
}

// Lets the next few instructions read a float where it was copied from, such as a vector's lane.
static void read_float_original(const MInst *move) {
    enum { LONGEST_SEARCH = 12 };
    Reg copy = minst_reg(move, 0), source = minst_reg(move, 1);
    MInst *inst = move->next;
    for (unsigned step = 0; inst && step < LONGEST_SEARCH; inst = inst->next, step++) {
        FOR_OPERANDS(operand, inst)
            if (operand_is_use(operand) && operand->reg == copy && operand->tied_to == NOT_TIED &&
                !mkind_is_pseudo(inst->kind))
                operand->reg = source;
        if (minst_effects(inst).defs & (reg_units(copy) | reg_units(source)))
            break;
    }
}

static bool is_removable(const MInst *inst) {
    if (is_float_move(inst))
        return true;
    return is_move(inst) || (inst->kind == INST_LDR_IMM && spill_slot(inst) != UINT32_MAX) ||
           (!mkind_is_pseudo(inst->kind) && minst_is_rematerialisable(inst));
}

// The only successor that wants `units`, if nothing else leads to it.
static MBlock *only_reader(const MBlock *block, uint64_t units) {
    MBlock *reader = NULL;
    for (uint32_t i = 0; i < block->succs.count; i++) {
        if (block->succs.items[i]->live_in & units) {
            if (reader)
                return NULL;
            reader = block->succs.items[i];
        }
    }
    return reader && reader->preds.count == 1 && block->succs.count == 2 ? reader : NULL;
}

static void sweep_block(MBlock *block) {
    uint64_t live = mblock_live_out(block), read_later = 0, written_later = 0;
    FOR_MINSTS_BACKWARDS(inst, block) {
        MEffects effects = minst_effects(inst);
        bool is_idle = is_float_move(inst) && effects.defs == effects.uses;
        if (is_idle || (is_removable(inst) && !(effects.defs & live))) {
            minst_remove(inst);
            continue;
        }
        bool is_free = is_move(inst) && !(effects.defs & (read_later | written_later)) &&
                       !(effects.uses & written_later);
        MBlock *reader = is_free ? only_reader(block, effects.defs) : NULL;
        if (reader) {
            minst_place(inst, reader, reader->first);
            reader->live_in = live_before(effects, reader->live_in);
        }
        live = live_before(effects, live);
        read_later |= reader ? 0 : effects.uses;
        written_later |= reader ? 0 : effects.defs;
    }
}

static void remove_copies(Context *ctx, MFunc *func) {
    number_function(ctx, func);
    FOR_MBLOCKS(block, func)
        FOR_EVERY_MINST(inst, block)
            if (is_float_move(inst))
                read_float_original(inst);
    mir_find_live_units(func);
    FOR_MBLOCKS(block, func)
        sweep_block(block);
}

const Pass copies_pass = {"copies", .run_on_machine = remove_copies};
