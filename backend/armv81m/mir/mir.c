// Questions about machine instructions and blocks.
#include "backend/armv81m/mir/mir.h"

#include <string.h>

static const struct {
    char text[16];
    uint32_t flags;
} pseudo_table[] = {
#define PSEUDO(name, text, flags) {text, flags},
#include "backend/armv81m/mir/pseudos.def"
#undef PSEUDO
};

const char *pseudo_text(MKind kind) {
    return pseudo_table[kind - INST_COUNT].text;
}

uint32_t pseudo_flags(MKind kind) {
    return pseudo_table[kind - INST_COUNT].flags;
}

bool moperand_equal(const MOperand *a, const MOperand *b) {
    if (a->kind != b->kind || a->part != b->part)
        return false;
    switch (a->kind) {
    case MO_REG: return a->reg == b->reg;
    case MO_SYMBOL: return a->symbol == b->symbol && a->offset == b->offset;
    case MO_BLOCK: return a->block == b->block;
    case MO_FRAME: return a->frame_object == b->frame_object;
    case MO_LITERAL:
        return a->literal_size == b->literal_size &&
               memcmp(a->bytes, b->bytes, a->literal_size) == 0;
    default: return a->imm == b->imm;
    }
}

bool minst_input_stays_apart(const MInst *inst, uint32_t index) {
    if (mkind_is_pseudo(inst->kind))
        return false;
    InstKind kind = (InstKind)inst->kind;
    return index < inst_info(kind)->operand_count &&
           inst_input_stays_apart(kind, inst->size, index);
}

bool minst_has_effect(const MInst *inst) {
    if (minst_has(inst, ROW_STORES | ROW_SIDE_EFFECTS | ROW_BRANCH | ROW_CALL | ROW_UPDATES_SP |
                            ROW_SETS_FLAGS | ROW_SETS_FP_FLAGS) ||
        inst->sets_flags || inst->access.is_volatile || inst->access.ordering ||
        inst->kind == PSEUDO_SUCC_ARGS)
        return true;
    FOR_OPERANDS(operand, inst)
        if (operand_is_def(operand) && !reg_is_virtual(operand->reg) &&
            (operand->reg == REG_SP ||
             (reg_units(operand->reg) & inst->block->func->reserved_units)))
            return true;
    return false;
}

bool minst_is_rematerialisable(const MInst *inst) {
    if (inst->kind == PSEUDO_CONSTANT || inst->kind == PSEUDO_FRAME_ADDRESS ||
        inst->kind == PSEUDO_UNDEF)
        return true;
    if (mkind_is_pseudo(inst->kind) || inst->operand_count != 2 || inst->cond || inst->vpt ||
        minst_has(inst, ROW_READS_FLAGS | ROW_READS_FP_FLAGS) || minst_has_effect(inst))
        return false;
    return operand_is_def(&inst->operands[0]) &&
           (inst->operands[1].kind == MO_IMM || inst->operands[1].kind == MO_LITERAL);
}

bool minst_can_be_conditional(const MInst *inst) {
    bool is_half_float = !mkind_is_pseudo(inst->kind) && inst->size == 1 &&
                         (inst_info((InstKind)inst->kind)->features & FEATURE_FP);
    return minst_has(inst, ROW_IT_PREDICABLE) && !is_half_float;
}

bool minst_reads_flags(const MInst *inst) {
    if (inst->kind == PSEUDO_BUNDLE)
        return (inst->summary->uses & UNITS_FLAGS) != 0;
    return inst->cond != ARM_AL || minst_has(inst, ROW_READS_FLAGS);
}

bool minst_writes_flags(const MInst *inst) {
    if (inst->kind == PSEUDO_BUNDLE)
        return (inst->summary->defs & UNITS_FLAGS) != 0;
    return inst->sets_flags || minst_has(inst, ROW_SETS_FLAGS) || (inst->clobbers & UNITS_FLAGS);
}

static void add_implicit_effects(MEffects *effects, const MInst *inst) {
    const uint64_t p0 = (uint64_t)1 << UNIT_P0, fp_flags = (uint64_t)1 << UNIT_FP_FLAGS;
    uint32_t flags = effects->flags;
    effects->uses |= (inst->cond || (flags & ROW_READS_FLAGS) ? UNITS_FLAGS : 0) |
                     (inst->vpt || (flags & ROW_READS_P0) ? p0 : 0) |
                     (flags & ROW_READS_FP_FLAGS ? fp_flags : 0);
    effects->defs |= (inst->sets_flags || (flags & ROW_SETS_FLAGS) ? UNITS_FLAGS : 0) |
                     (flags & ROW_WRITES_P0 ? p0 : 0) | (flags & ROW_SETS_FP_FLAGS ? fp_flags : 0);
    if (flags & (ROW_UPDATES_SP | ROW_CALL))
        effects->uses |= reg_units(REG_SP);
    if (flags & ROW_UPDATES_SP)
        effects->defs |= reg_units(REG_SP);
    // A callee or an `asm` may read and write any global variable that lives in a register.
    if ((flags & ROW_CALL) || inst->kind == PSEUDO_ASM) {
        effects->uses |= inst->block->func->global_units;
        effects->defs |= inst->block->func->global_units;
    }
}

MEffects minst_effects(const MInst *inst) {
    if (inst->kind == PSEUDO_BUNDLE)
        return *inst->summary;
    MEffects effects = {0, inst->clobbers,
                        mkind_is_pseudo(inst->kind) ? pseudo_flags(inst->kind)
                                                    : inst_info((InstKind)inst->kind)->flags};
    FOR_OPERANDS(operand, inst) {
        if (operand->kind == MO_REG && !reg_is_virtual(operand->reg))
            *(operand->is_def ? &effects.defs : &effects.uses) |= reg_units(operand->reg);
        else if (operand->kind == MO_LIST)
            *(effects.flags & ROW_LOADS ? &effects.defs : &effects.uses) |= operand->units;
    }
    add_implicit_effects(&effects, inst);
    if (inst->cond != ARM_AL && !(effects.flags & ROW_BRANCH))
        effects.uses |= effects.defs;
    else if (inst->cond != ARM_AL)
        effects.defs = 0; // what a conditional return restores, the code after it does not see
    return effects;
}

MInst *minst_zero_test(const MInst *branch) {
    uint64_t changed = 0;
    MInst *inst = minst_bundle_start(branch->prev);
    for (; inst && !minst_writes_flags(inst); inst = minst_bundle_start(inst->prev)) {
        if (minst_reads_flags(inst))
            return NULL;
        changed |= minst_effects(inst).defs;
    }
    bool fits =
        inst && inst->kind == INST_CMP_IMM && inst->cond == ARM_AL && inst->operands[1].imm == 0;
    return fits && !(changed & reg_units(minst_reg(inst, 0))) ? inst : NULL;
}

MInst *mblock_first_terminator(const MBlock *block) {
    MInst *first = NULL;
    FOR_MINSTS_BACKWARDS(inst, block) {
        if (!minst_is_terminator(inst))
            break;
        first = inst;
    }
    return first;
}

MInst *mblock_tail(const MBlock *block) {
    MInst *tail = mblock_first_terminator(block);
    while (tail && tail->prev && tail->prev->kind == PSEUDO_SUCC_ARGS)
        tail = tail->prev;
    return tail;
}

MInst *mblock_succ_args(const MBlock *block, const MBlock *to) {
    if (to->params.count == 0)
        return NULL;
    for (MInst *inst = mblock_tail(block); inst->kind == PSEUDO_SUCC_ARGS; inst = inst->next)
        if (inst->operands[0].block == to)
            return inst;
    return NULL;
}

uint64_t call_clobbers(const MFunc *caller, const Symbol *callee) {
    const MapValue *known = callee ? map_find(caller->known_clobbers, callee->id) : NULL;
    return known ? known->number : UNITS_CALLER_SAVED;
}

void mir_scan_vregs(MFunc *func) {
    for (uint32_t i = 0; i < func->vregs.count; i++) {
        func->vregs.items[i].use_count = 0;
        func->vregs.items[i].def = NULL;
    }
    FOR_MBLOCKS(block, func) {
        FOR_EVERY_MINST(inst, block) {
            FOR_OPERANDS(operand, inst) {
                if (!operand_is_virtual(operand))
                    continue;
                if (operand->is_def)
                    vreg_info(func, operand->reg)->def = inst;
                else
                    vreg_info(func, operand->reg)->use_count++;
            }
        }
    }
}
