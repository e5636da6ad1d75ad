// Turns a parallel move into a sequence. A move is made once nothing else still reads its
// destination; a cycle is broken by parking one source in a free register or a new slot.
#include "backend/armv81m/regalloc/allocator.h"

typedef struct {
    Allocator *a;
    MBuilder *b;
    uint64_t busy;
    bool is_masked;
} Mover;

bool places_overlap(Place a, Place b) {
    if (a.kind == PLACE_REGISTER && b.kind == PLACE_REGISTER)
        return (reg_units(a.index) & reg_units(b.index)) != 0;
    return same_place(a, b);
}

Place new_spill_slot(MFunc *func, RegClass bank) {
    ClassLayout layout = class_layout(func->machine, bank);
    return (Place){PLACE_SLOT, mir_new_frame_object(func, FRAME_SPILL, layout.spill_size,
                                                    MIN(layout.spill_alignment, 4))};
}

static RegClass value_bank(const Mover *m, uint32_t value) {
    return bank_of(m->a->func, REG_FIRST_VIRTUAL + value);
}

// One that the function may change without saving more than it does.
static Reg free_register(const Mover *m, RegClass bank) {
    uint64_t owned = (UNITS_CALLER_SAVED & ~reg_units(REG_LR)) | m->a->used_units;
    uint64_t usable = owned & ~m->busy & ~m->a->func->reserved_units;
    for (uint32_t members = reg_classes[bank].members; members; members &= members - 1) {
        Reg reg = reg_classes[bank].first + trailing_zeros(members);
        if (!(reg_units(reg) & ~usable))
            return reg;
    }
    return REG_NONE;
}

static void remake(const Mover *m, Reg reg, uint32_t value) {
    MInst *made = mir_clone(m->b, m->a->values[value].recipe);
    made->operands[0].reg = reg;
    made->loc = m->b->loc;
    vec_extend(m->a->arena, &m->a->remade, made->id + 1);
    m->a->remade.items[made->id] = value + 1;
}

// One end is a register.
static void transfer(const Mover *m, Place to, Place from, bool is_whole) {
    MInst *made;
    if (from.kind == PLACE_RECIPE) {
        remake(m, to.index, from.index);
        return;
    }
    if (to.kind == PLACE_SLOT)
        made = MIR(m->b, PSEUDO_SPILL, mo_use(from.index), mo_frame(to.index));
    else if (from.kind == PLACE_SLOT)
        made = MIR(m->b, PSEUDO_RELOAD, mo_def(to.index), mo_frame(from.index));
    else
        made = MIR(m->b, PSEUDO_COPY, mo_def(to.index), mo_use(from.index));
    made->whole = is_whole && m->is_masked && class_is_vector(class_of_reg(minst_reg(made, 0)));
}

static void emit_move(const Mover *m, Move move) {
    bool is_whole = !vreg_info(m->a->func, REG_FIRST_VIRTUAL + move.value)->active_lanes_only;
    if (move.to.kind == PLACE_REGISTER || move.from.kind == PLACE_REGISTER) {
        transfer(m, move.to, move.from, is_whole);
        return;
    }
    RegClass bank = value_bank(m, move.value);
    Reg spare = free_register(m, bank);
    Place via = {PLACE_REGISTER, spare ? spare : reg_classes[bank].first}, saved = {0};
    if (!spare) {
        saved = new_spill_slot(m->a->func, bank);
        transfer(m, saved, via, true);
    }
    transfer(m, via, move.from, is_whole);
    transfer(m, move.to, via, is_whole);
    if (!spare)
        transfer(m, via, saved, true);
}

static bool is_blocked(const MoveVec *moves, uint32_t index) {
    for (uint32_t i = 0; i < moves->count; i++)
        if (i != index && places_overlap(moves->items[i].from, moves->items[index].to))
            return true;
    return false;
}

// Says whether any could be made.
static bool emit_unblocked(const Mover *m, MoveVec *moves) {
    uint32_t before = moves->count;
    for (uint32_t i = 0; i < moves->count;) {
        if (is_blocked(moves, i)) {
            i++;
        } else {
            emit_move(m, moves->items[i]);
            moves->items[i] = vec_last(moves);
            moves->count--;
        }
    }
    return moves->count != before;
}

static void break_cycle(Mover *m, MoveVec *moves) {
    uint32_t blocker = 1;
    while (!places_overlap(moves->items[blocker].from, moves->items[0].to))
        blocker++;
    Move parked = moves->items[blocker];
    RegClass bank = value_bank(m, parked.value);
    Reg spare = free_register(m, bank);
    parked.to = spare ? (Place){PLACE_REGISTER, spare} : new_spill_slot(m->a->func, bank);
    emit_move(m, parked);
    m->busy |= reg_units(spare);
    for (uint32_t i = 0; i < moves->count; i++)
        if (same_place(moves->items[i].from, parked.from))
            moves->items[i].from = parked.to;
}

void emit_moves(Allocator *a, MBuilder *b, MoveVec *moves, uint64_t busy, bool is_masked) {
    Mover m = {a, b, busy, is_masked};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < moves->count; i++) {
        Move move = moves->items[i];
        m.busy |= (move.to.kind == PLACE_REGISTER ? reg_units(move.to.index) : 0) |
                  (move.from.kind == PLACE_REGISTER ? reg_units(move.from.index) : 0);
        if (!same_place(move.to, move.from))
            moves->items[kept++] = move;
    }
    moves->count = kept;
    while (moves->count > 0)
        if (!emit_unblocked(&m, moves))
            break_cycle(&m, moves);
}
