// A forward data-flow problem, in which a cell keeps its word only if every way in agrees.
#include "backend/armv81m/dwarf/contents.h"

#include "backend/armv81m/mir/trail.h"

// Any load or store reaches an offset below NEAR from the frame's base, so no other register is
// ever used to reach a cell. The widest store is of 16 bytes, but for those of a list.
enum { NEAR = 1016, WIDEST_STORE = 16, MOST_SWEEPS = 24 };

int32_t frame_object_place(const Frame *frame, uint32_t object) {
    const FrameObject *info = &frame->objects.items[object];
    return info->offset - (info->kind == FRAME_INCOMING ? 0 : (int32_t)frame->fixed_bytes);
}

// Spill slots lie together, so those that follow the lowest are taken.
static void choose_spill_cells(Tracker *t) {
    const Frame *frame = &t->study->func->frame;
    int32_t low = NEAR, high = 0;
    for (uint32_t i = 0; i < frame->objects.count; i++) {
        const FrameObject *object = &frame->objects.items[i];
        if (object->kind == FRAME_SPILL && object->is_placed) {
            low = MIN(low, object->offset);
            high = MAX(high, object->offset + (int32_t)object->size);
        }
    }
    for (uint32_t i = 0; i < frame->objects.count; i++) {
        const FrameObject *object = &frame->objects.items[i];
        if (object->kind != FRAME_SPILL && object->is_placed && object->offset >= low)
            high = MIN(high, object->offset);
    }
    int32_t words = MAX(MIN(high, NEAR) - low, 0) / WORD_BYTES;
    t->first_spill = low - (int32_t)frame->fixed_bytes;
    t->cell_count = MIN(FIRST_SPILL_CELL + (uint32_t)words, CELL_COUNT);
}

static unsigned spill_cell(const Tracker *t, int64_t place) {
    int64_t cell = FIRST_SPILL_CELL + (place - t->first_spill) / WORD_BYTES;
    return place >= t->first_spill && place % WORD_BYTES == 0 && cell < t->cell_count
               ? (unsigned)cell
               : NO_CELL;
}

// Whether `base` points into the frame; if so, gives its offset from the CFA.
static bool frame_base_place(const StackState *stack, const MOperand *base, int64_t *place) {
    if (!operand_is_use(base))
        return false;
    bool is_cfa = reg_is_core(base->reg) && reg_number(base->reg) == stack->rule.cfa_register;
    *place = is_cfa ? -stack->rule.cfa_offset : -stack->depth;
    return is_cfa || (base->reg == REG_SP && stack->is_known);
}

void contents_forget(Contents *contents, uint64_t units) {
    for (units &= low_bits(FIRST_SPILL_CELL); units; units &= units - 1)
        contents->cells[trailing_zeros(units)] = 0;
}

// The cells of one side of a move, in order.
typedef struct {
    unsigned cells[MOST_WORDS], count;
} Side;

static void add_register(Side *side, Reg reg) {
    for (uint64_t units = reg_units(reg); units && side->count < MOST_WORDS; units &= units - 1)
        side->cells[side->count++] = trailing_zeros(units);
}

// How many registers a plain load or store moves, or 0.
static unsigned transfer_width(MKind kind) {
    switch (kind) {
    case INST_LDR_IMM:
    case INST_STR_IMM:
    case INST_VLDR_S:
    case INST_VSTR_S:
    case INST_VLDR_D:
    case INST_VSTR_D: return 1;
    case INST_LDRD_IMM:
    case INST_STRD_IMM: return 2;
    default: return 0;
    }
}

static bool is_register_move(MKind kind) {
    return kind == INST_MOV_REG || kind == INST_VMOV_S || kind == INST_VMOV_D ||
           kind == INST_VMOV_S_R || kind == INST_VMOV_R_S || kind == INST_VMOV_D_RR ||
           kind == INST_VMOV_RR_D;
}

// Leaves both sides empty if the instruction is no move between cells.
static void read_move(const Tracker *t, uint32_t step, Side *to, Side *from) {
    const MInst *inst = t->study->steps[step].inst;
    unsigned width = transfer_width(inst->kind);
    int64_t place = 0;
    if (is_register_move(inst->kind)) {
        for (uint32_t i = 0; i < inst_info((InstKind)inst->kind)->operand_count; i++)
            add_register(inst->operands[i].is_def ? to : from, minst_reg(inst, i));
    } else if (width && frame_base_place(t->study->stacks[step], &inst->operands[width], &place)) {
        bool stores = minst_has(inst, ROW_STORES);
        Side *registers = stores ? from : to, *memory = stores ? to : from;
        for (unsigned i = 0; i < width; i++)
            add_register(registers, minst_reg(inst, i));
        place += inst->operands[width + 1].imm;
        for (; memory->count < registers->count; place += WORD_BYTES)
            memory->cells[memory->count++] = spill_cell(t, place);
    }
}

// For any other store whose base is the frame's.
static void forget_stored(const Tracker *t, Contents *contents, uint32_t step) {
    const MInst *inst = t->study->steps[step].inst;
    if (mkind_is_pseudo(inst->kind))
        return;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        int64_t place = 0;
        if (!frame_base_place(t->study->stacks[step], &inst->operands[i], &place))
            continue;
        bool has_offset = i + 1 < inst->operand_count && inst->operands[i + 1].kind == MO_IMM;
        place += has_offset ? inst->operands[i + 1].imm : 0;
        for (unsigned cell = FIRST_SPILL_CELL; cell < t->cell_count; cell++) {
            int64_t at = t->first_spill + (int64_t)(cell - FIRST_SPILL_CELL) * WORD_BYTES;
            if (!has_offset || (at + WORD_BYTES > place && at < place + WIDEST_STORE))
                contents->cells[cell] = 0;
        }
    }
}

// An instruction that was made conditional after allocation may not give its result at all.
static bool always_gives_results(const MInst *inst) {
    if (inst->cond == ARM_AL && !inst->vpt)
        return true;
    return !mkind_is_pseudo(inst->kind) &&
           inst->operand_count > inst_info((InstKind)inst->kind)->operand_count &&
           inst->operands[inst->operand_count - 1].origin;
}

static void hold(Contents *contents, const Side *side, Reg value) {
    for (unsigned i = 0; i < side->count; i++)
        if (side->cells[i] < FIRST_SPILL_CELL)
            contents->cells[side->cells[i]] = word_of(value, i);
}

static void note_results(Contents *contents, const MInst *inst) {
    FOR_OPERANDS(operand, inst) {
        if (operand_is_def(operand) && operand->origin) {
            Side side = {0};
            add_register(&side, operand->reg);
            hold(contents, &side, operand->origin);
        }
    }
}

// What lies below sp may be overwritten by an interrupt.
static void forget_popped(const Tracker *t, Contents *contents) {
    for (unsigned cell = FIRST_SPILL_CELL; cell < t->cell_count; cell++)
        contents->cells[cell] = 0;
}

static bool leaves_frame(const Tracker *t, uint32_t step) {
    const StackState *after = t->study->stacks[MIN(step + 1, t->study->count - 1)];
    return after->is_known && -after->depth > t->first_spill;
}

void tracker_step(const Tracker *t, Contents *contents, uint32_t step) {
    const MInst *inst = t->study->steps[step].inst;
    Side to = {0}, from = {0};
    uint32_t words[MOST_WORDS] = {0};
    read_move(t, step, &to, &from);
    for (unsigned i = 0; i < from.count && inst->cond == ARM_AL; i++)
        words[i] = from.cells[i] == NO_CELL ? 0 : contents->cells[from.cells[i]];
    uint64_t defs = minst_effects(inst).defs;
    contents_forget(contents, defs);
    if (to.count == 0 && minst_has(inst, ROW_STORES))
        forget_stored(t, contents, step);
    if ((defs & reg_units(REG_SP)) && leaves_frame(t, step))
        forget_popped(t, contents);
    for (unsigned i = 0; i < to.count; i++)
        if (to.cells[i] != NO_CELL)
            contents->cells[to.cells[i]] = words[i];
    if (always_gives_results(inst))
        note_results(contents, inst);
}

// A register that nothing reads may have lost the move that filled it.
static void note_arrivals(const Tracker *t, Contents *contents, const MBlock *block) {
    const Frame *frame = &block->func->frame;
    for (uint32_t i = 0; i < block->arrivals.count; i++) {
        const Arrival *arrival = &block->arrivals.items[i];
        if (arrival->reg && (block->live_in & reg_units(arrival->reg))) {
            Side side = {0};
            add_register(&side, arrival->reg);
            hold(contents, &side, arrival->value);
        } else if (!arrival->reg && frame->objects.items[arrival->object].is_placed) {
            int64_t place = frame_object_place(frame, arrival->object);
            unsigned words =
                MIN(frame->objects.items[arrival->object].size / WORD_BYTES, MOST_WORDS);
            for (unsigned k = 0; k < words; k++, place += WORD_BYTES)
                if (spill_cell(t, place) != NO_CELL)
                    contents->cells[spill_cell(t, place)] = word_of(arrival->value, k);
        }
    }
}

// Says whether the contents at the start of `block` changed.
static bool flow_into(Tracker *t, const MBlock *block, Contents incoming) {
    note_arrivals(t, &incoming, block);
    Contents *known = t->at_start[block->id];
    if (!known) {
        t->at_start[block->id] = arena_copy(t->study->scratch, &incoming, sizeof incoming);
        return true;
    }
    bool changed = false;
    for (unsigned cell = 0; cell < t->cell_count; cell++) {
        if (known->cells[cell] && known->cells[cell] != incoming.cells[cell]) {
            known->cells[cell] = 0;
            changed = true;
        }
    }
    return changed;
}

// Says whether any block is left with contents that have not been passed on.
static bool sweep(Tracker *t, bool *is_fresh) {
    const Study *study = t->study;
    FOR_MBLOCKS(block, study->func) {
        if (!is_fresh[block->id])
            continue;
        is_fresh[block->id] = false;
        Contents contents = *t->at_start[block->id];
        for (uint32_t i = study->block_starts[block->id]; i < study->block_ends[block->id]; i++)
            tracker_step(t, &contents, i);
        for (uint32_t i = 0; i < block->succs.count; i++)
            is_fresh[block->succs.items[i]->id] |= flow_into(t, block->succs.items[i], contents);
    }
    FOR_MBLOCKS(block, study->func)
        if (is_fresh[block->id])
            return true;
    return false;
}

// An argument that the code has no use for gets a name after all the real ones.
Reg tracker_name(const Tracker *t, const Value *value) {
    const MFunc *func = t->study->func;
    Reg reg = func->trail->regs[value->id];
    if (reg)
        return trail_original(func->trail, reg);
    return is_argument(func, value) ? REG_FIRST_VIRTUAL + func->vregs.count + value->position
                                    : REG_NONE;
}

static Contents contents_on_entry(const Tracker *t) {
    const Func *source = t->study->func->source;
    Contents contents = {0};
    for (uint32_t i = 0; i < source->signature->param_count; i++) {
        Location at = t->arguments[i];
        Side side = {0};
        for (uint32_t k = 0; at.reg && k < (reg_is_core(at.reg) ? at.word_count : 1); k++)
            add_register(&side, at.reg + k);
        if (!source->signature->params[i].copy_size)
            hold(&contents, &side, tracker_name(t, source->entry->params.items[i]));
    }
    return contents;
}

Tracker tracker_run(const Study *study) {
    const MFunc *func = study->func;
    Tracker t = {study, .at_start = NEW_ARRAY(study->scratch, Contents *, func->block_count)};
    choose_spill_cells(&t);
    const Signature *signature = func->source->signature;
    t.arguments = abi_place(study->scratch, signature->params, signature->param_count).locations;
    Contents initial = contents_on_entry(&t);
    bool *is_fresh = NEW_ARRAY(study->scratch, bool, func->block_count);
    is_fresh[func->entry->id] = flow_into(&t, func->entry, initial);
    for (unsigned sweeps = 0; sweep(&t, is_fresh); sweeps++) {
        if (sweeps == MOST_SWEEPS) { // so each block starts from what it knows by itself
            FOR_MBLOCKS(block, func) {
                t.at_start[block->id] = NULL;
                flow_into(&t, block, block == func->entry ? initial : (Contents){0});
            }
            break;
        }
    }
    return t;
}

unsigned tracker_find(const Tracker *t, const Contents *contents, uint32_t word) {
    for (unsigned cell = t->cell_count; cell-- > 0;)
        if (contents->cells[cell] == word &&
            (cell >= FIRST_SPILL_CELL || (UNITS_CALLEE_SAVED >> cell & 1)))
            return cell;
    for (unsigned cell = 0; cell < FIRST_SPILL_CELL; cell++)
        if (contents->cells[cell] == word)
            return cell;
    return NO_CELL;
}
