// Joins two loads or stores of neighbouring words into LDRD or STRD, which take one cycle.
#include "backend/armv81m/mir/forms.h"
#include "backend/armv81m/passes/passes.h"

enum { WINDOW = 10, DATA = 0, BASE = 1, OFFSET = 2 };

static bool is_pairable(const MInst *inst) {
    return (inst->kind == INST_LDR_IMM || inst->kind == INST_STR_IMM) && inst->cond == ARM_AL &&
           inst->access.align >= 4 && !inst->access.is_volatile && !inst->access.ordering &&
           minst_reg(inst, DATA) != REG_SP;
}

static bool are_partners(const MInst *first, const MInst *second) {
    if (second->kind != first->kind || !is_pairable(second) ||
        minst_reg(second, BASE) != minst_reg(first, BASE))
        return false;
    int64_t x = first->operands[OFFSET].imm, y = second->operands[OFFSET].imm;
    return (x - y == 4 || y - x == 4) && inst_accepts_immediate(INST_LDRD_IMM, 0, 3, MIN(x, y)) &&
           (first->kind == INST_STR_IMM || minst_reg(first, DATA) != minst_reg(second, DATA));
}

// The base of `access` has the same value at both. Types count only if the later one is a load.
static bool may_overlap(const MInst *access, const MInst *other, const MInst *later) {
    const AccessForms *forms = access_forms(other->kind);
    if (other->access.is_volatile || other->access.ordering || minst_has(other, ROW_SIDE_EFFECTS))
        return true;
    if (forms && forms->bytes && minst_reg(other, BASE) == minst_reg(access, BASE)) {
        int64_t distance = other->operands[OFFSET].imm - access->operands[OFFSET].imm;
        return distance < 4 && distance > -forms->bytes;
    }
    uint8_t x = access->access.type_class, y = other->access.type_class;
    return x == 0 || y == 0 || x == y || minst_has(later, ROW_STORES);
}

// Whether `access` can pass every instruction between `first` and `last`.
static bool can_pass(const MInst *access, MInst *first, const MInst *last) {
    MEffects own = minst_effects(access);
    for (MInst *inst = minst_next(first); inst != last; inst = minst_next(inst)) {
        MEffects other = minst_effects(inst);
        uint32_t conflicts =
            ROW_STORES | ROW_SIDE_EFFECTS | (own.flags & ROW_STORES ? ROW_LOADS : 0);
        if ((own.defs & (other.uses | other.defs)) || (own.uses & other.defs) ||
            ((other.flags & conflicts) &&
             may_overlap(access, inst, access == first ? inst : access)))
            return false;
    }
    return true;
}

static void join(MInst *kept, MInst *dropped) {
    bool is_lower = kept->operands[OFFSET].imm < dropped->operands[OFFSET].imm;
    const MInst *low = is_lower ? kept : dropped, *high = is_lower ? dropped : kept;
    MemAccess access = {.align = 4};
    access.type_class =
        low->access.type_class == high->access.type_class ? low->access.type_class : 0;
    MIR_REWRITE(kept, kept->kind == INST_LDR_IMM ? INST_LDRD_IMM : INST_STRD_IMM,
                low->operands[DATA], high->operands[DATA], low->operands[BASE],
                low->operands[OFFSET]);
    kept->access = access;
    minst_remove(dropped);
}

// Returns the instruction to go on from.
static MInst *try_pair(MInst *first) {
    uint64_t base = reg_units(minst_reg(first, BASE));
    MInst *second = first, *next = first->next;
    for (unsigned distance = 0; distance < WINDOW; distance++) {
        if (minst_is_terminator(second) || (minst_effects(second).defs & base))
            break;
        second = minst_next(second);
        if (!are_partners(first, second))
            continue;
        if (can_pass(second, first, second)) {
            join(first, second);
            return first->next;
        }
        if (can_pass(first, first, second)) {
            join(second, first);
            break;
        }
    }
    return next;
}

static void pair_accesses(Context *ctx, MFunc *func) {
    (void)ctx;
    FOR_MBLOCKS(block, func)
        for (MInst *inst = block->first; inst;)
            inst = is_pairable(inst) ? try_pair(inst) : minst_next(inst);
}

const Pass pair_accesses_pass = {"pair-accesses", .run_on_machine = pair_accesses};
