// Joins two loads or stores of neighbouring words into LDRD or STRD, which take one cycle.
#include "backend/armv81m/mir/forms.h"
#include "backend/armv81m/passes/passes.h"

enum { WINDOW = 10, DATA = 0, BASE = 1, OFFSET = 2, OLD_BASE = 2, STEP = 3 };

// A word access that steps its base, the plain one that it can take in, and what they become.
typedef struct {
    InstKind single, partner, pair;
    bool steps_first;
} Stepping;

static bool is_plain_word(const MInst *inst) {
    return inst->cond == ARM_AL && inst->access.align >= 4 && !inst->access.is_volatile &&
           !inst->access.ordering;
}

static bool is_pairable(const MInst *inst) {
    return (inst->kind == INST_LDR_IMM || inst->kind == INST_STR_IMM) && is_plain_word(inst) &&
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
    if (forms && forms->bytes && access_forms(access->kind) &&
        minst_reg(other, BASE) == minst_reg(access, BASE)) {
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

static MemAccess joint_access(const MInst *a, const MInst *b) {
    uint8_t type_class = a->access.type_class == b->access.type_class ? a->access.type_class : 0;
    return (MemAccess){.align = 4, .type_class = type_class};
}

static void join(MInst *kept, MInst *dropped) {
    bool is_lower = kept->operands[OFFSET].imm < dropped->operands[OFFSET].imm;
    const MInst *low = is_lower ? kept : dropped, *high = is_lower ? dropped : kept;
    MemAccess access = joint_access(low, high);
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

static const Stepping *stepping_of(const MInst *inst) {
    static const Stepping forms[] = {{INST_LDR_POST, INST_LDR_IMM, INST_LDRD_POST, false},
                                     {INST_LDR_PRE, INST_LDR_IMM, INST_LDRD_PRE, true},
                                     {INST_STR_POST, INST_STR_IMM, INST_STRD_POST, false},
                                     {INST_STR_PRE, INST_STR_IMM, INST_STRD_PRE, true}};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (inst->kind == forms[i].single && is_plain_word(inst) &&
            minst_reg(inst, OLD_BASE) != REG_SP &&
            inst_accepts_immediate(forms[i].pair, 0, 4, inst->operands[STEP].imm))
            return &forms[i];
    return NULL;
}

// Whether `other` is of the word above the one that `stepper` accesses.
static bool is_upper_word(const MInst *stepper, const MInst *other, bool comes_later) {
    const Stepping *form = stepping_of(stepper);
    Reg base = minst_reg(stepper, OLD_BASE);
    if (other->kind != form->partner || !is_pairable(other) || minst_reg(other, BASE) != base ||
        minst_reg(other, DATA) == base ||
        (form->partner == INST_LDR_IMM && minst_reg(other, DATA) == minst_reg(stepper, DATA)))
        return false;
    int64_t step = stepper->operands[STEP].imm;
    return other->operands[OFFSET].imm + (comes_later ? step : 0) ==
           (form->steps_first ? step : 0) + 4;
}

// `kept` is one of the two.
static void join_stepping(MInst *kept, MInst *stepper, MInst *upper) {
    MemAccess access = joint_access(stepper, upper);
    const MOperand *old = stepper->operands;
    MOperand high = upper->operands[DATA];
    bool is_load = upper->kind == INST_LDR_IMM;
    MIR_REWRITE(kept, stepping_of(stepper)->pair, old[0], is_load ? high : old[1],
                is_load ? old[1] : high, old[OLD_BASE], old[STEP]);
    kept->access = access;
    minst_remove(kept == stepper ? upper : stepper);
}

// Returns the instruction to go on from.
static MInst *try_stepping_pair(MInst *first) {
    MInst *second = first, *next = first->next;
    bool leads = stepping_of(first) != NULL;
    for (unsigned distance = 0; distance < WINDOW && !minst_is_terminator(second); distance++) {
        second = minst_next(second);
        MInst *stepper = leads ? first : second, *upper = leads ? second : first;
        if (!stepping_of(stepper) || !is_upper_word(stepper, upper, leads))
            continue;
        // Neither can pass what changes their base, so the offsets hold.
        if (can_pass(second, first, second)) {
            join_stepping(first, stepper, upper);
            return first->next;
        }
        if (can_pass(first, first, second)) {
            join_stepping(second, stepper, upper);
            break;
        }
    }
    return next;
}

static void pair_accesses(Context *ctx, MFunc *func) {
    (void)ctx;
    FOR_MBLOCKS(block, func) {
        for (MInst *inst = block->first; inst;)
            inst = is_pairable(inst) ? try_pair(inst) : minst_next(inst);
        for (MInst *inst = block->first; inst;)
            inst =
                is_pairable(inst) || stepping_of(inst) ? try_stepping_pair(inst) : minst_next(inst);
    }
}

const Pass pair_accesses_pass = {"pair-accesses", .run_on_machine = pair_accesses};
