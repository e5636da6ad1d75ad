// Picks an instruction's shortest encoding. It lists the equivalent general instructions, then lets
// the encoder try each one's 16-bit rows, and failing those each one's own.
#include "backend/armv81m/isa/encode.h"

enum { MAX_NARROW_ROWS = 4, MAX_VARIANTS = 4 };

// In the order that assemblers prefer, so that printed text gives the same bits.
static const uint16_t narrow_rows[INST_COUNT][MAX_NARROW_ROWS] = {
    [INST_ADD_IMM] = {INST_T_ADD_IMM8, INST_T_ADD_IMM3, INST_T_ADD_RD_SP, INST_T_ADD_SP},
    [INST_SUB_IMM] = {INST_T_SUB_IMM8, INST_T_SUB_IMM3, INST_T_SUB_SP},
    [INST_ADD_REG] = {INST_T_ADD_REG, INST_T_ADD_HIGH},
    [INST_SUB_REG] = {INST_T_SUB_REG},
    [INST_RSB_IMM] = {INST_T_NEG},
    [INST_ADC_REG] = {INST_T_ADC},
    [INST_SBC_REG] = {INST_T_SBC},
    [INST_AND_REG] = {INST_T_AND},
    [INST_EOR_REG] = {INST_T_EOR},
    [INST_ORR_REG] = {INST_T_ORR},
    [INST_BIC_REG] = {INST_T_BIC},
    [INST_MUL] = {INST_T_MUL},
    [INST_MVN_REG] = {INST_T_MVN},
    [INST_MOV_IMM] = {INST_T_MOV_IMM},
    [INST_MOV_REG] = {INST_T_MOV_REG, INST_T_MOVS_REG},
    [INST_LSL_IMM] = {INST_T_LSL_IMM},
    [INST_LSR_IMM] = {INST_T_LSR_IMM},
    [INST_ASR_IMM] = {INST_T_ASR_IMM},
    [INST_LSL_REG] = {INST_T_LSL_REG},
    [INST_LSR_REG] = {INST_T_LSR_REG},
    [INST_ASR_REG] = {INST_T_ASR_REG},
    [INST_ROR_REG] = {INST_T_ROR_REG},
    [INST_CMP_IMM] = {INST_T_CMP_IMM},
    [INST_CMP_REG] = {INST_T_CMP_REG, INST_T_CMP_HIGH},
    [INST_CMN_REG] = {INST_T_CMN},
    [INST_TST_REG] = {INST_T_TST},
    [INST_SXTH] = {INST_T_SXTH},
    [INST_SXTB] = {INST_T_SXTB},
    [INST_UXTH] = {INST_T_UXTH},
    [INST_UXTB] = {INST_T_UXTB},
    [INST_REV] = {INST_T_REV},
    [INST_REV16] = {INST_T_REV16},
    [INST_REVSH] = {INST_T_REVSH},
    [INST_LDR_IMM] = {INST_T_LDR_IMM, INST_T_LDR_SP},
    [INST_LDRH_IMM] = {INST_T_LDRH_IMM},
    [INST_LDRB_IMM] = {INST_T_LDRB_IMM},
    [INST_LDR_REG] = {INST_T_LDR_REG},
    [INST_LDRH_REG] = {INST_T_LDRH_REG},
    [INST_LDRB_REG] = {INST_T_LDRB_REG},
    [INST_LDRSH_REG] = {INST_T_LDRSH_REG},
    [INST_LDRSB_REG] = {INST_T_LDRSB_REG},
    [INST_STR_IMM] = {INST_T_STR_IMM, INST_T_STR_SP},
    [INST_STRH_IMM] = {INST_T_STRH_IMM},
    [INST_STRB_IMM] = {INST_T_STRB_IMM},
    [INST_STR_REG] = {INST_T_STR_REG},
    [INST_STRH_REG] = {INST_T_STRH_REG},
    [INST_STRB_REG] = {INST_T_STRB_REG},
    [INST_LDR_LIT] = {INST_T_LDR_LIT},
    [INST_ADR] = {INST_T_ADR},
    [INST_LDM] = {INST_T_LDM},
    [INST_LDM_WB] = {INST_T_LDM_WB},
    [INST_STM_WB] = {INST_T_STM_WB},
    [INST_PUSH] = {INST_T_PUSH},
    [INST_POP] = {INST_T_POP},
    [INST_B] = {INST_T_B},
    [INST_B_COND] = {INST_T_B_COND},
    [INST_NOP] = {INST_T_NOP},
};

// The row that does the same with its operand unshifted.
static const uint16_t unshifted_rows[INST_COUNT] = {
    [INST_ADD_SHIFT] = INST_ADD_REG, [INST_SUB_SHIFT] = INST_SUB_REG,
    [INST_RSB_SHIFT] = INST_RSB_REG, [INST_ADC_SHIFT] = INST_ADC_REG,
    [INST_SBC_SHIFT] = INST_SBC_REG, [INST_AND_SHIFT] = INST_AND_REG,
    [INST_BIC_SHIFT] = INST_BIC_REG, [INST_ORR_SHIFT] = INST_ORR_REG,
    [INST_ORN_SHIFT] = INST_ORN_REG, [INST_EOR_SHIFT] = INST_EOR_REG,
    [INST_MVN_SHIFT] = INST_MVN_REG, [INST_CMP_SHIFT] = INST_CMP_REG,
    [INST_CMN_SHIFT] = INST_CMN_REG, [INST_TST_SHIFT] = INST_TST_REG,
    [INST_TEQ_SHIFT] = INST_TEQ_REG, [INST_LSL_IMM] = INST_MOV_REG,
};

typedef struct {
    McInst items[MAX_VARIANTS];
    unsigned count;
} Variants;

static McInst *add_variant(Variants *variants, const McInst *inst, InstKind kind) {
    CHECK(variants->count < MAX_VARIANTS);
    McInst *variant = &variants->items[variants->count++];
    *variant = *inst;
    variant->kind = kind;
    return variant;
}

static void add_with_value(Variants *variants, const McInst *inst, InstKind kind, uint32_t value) {
    last_operand_of(add_variant(variants, inst, kind))->value = value;
}

static void add_swapped(Variants *variants, const McInst *inst, InstKind kind, unsigned first) {
    McInst *variant = add_variant(variants, inst, kind);
    variant->operands[first] = inst->operands[first + 1];
    variant->operands[first + 1] = inst->operands[first];
}

// x + k and x - -k set all the flags alike, unless k is its own negation.
static void add_negated(Variants *variants, const McInst *inst, InstKind twin, uint32_t value) {
    if (value != 0 - value)
        add_with_value(variants, inst, twin, 0 - value);
}

static void add_sum_twins(Variants *variants, const McInst *inst, uint32_t value) {
    bool adds = inst->kind == INST_ADD_IMM;
    add_negated(variants, inst, adds ? INST_SUB_IMM : INST_ADD_IMM, value);
    add_with_value(variants, inst, adds ? INST_ADDW : INST_SUBW, value);
    add_with_value(variants, inst, adds ? INST_SUBW : INST_ADDW, 0 - value);
}

// The carry that a logical operation sets comes from its constant, so an inverted one won't do.
static void add_inverted(Variants *variants, const McInst *inst, InstKind twin, uint32_t value) {
    if (!inst->sets_flags)
        add_with_value(variants, inst, twin, ~value);
}

static void add_immediate_twins(Variants *variants, const McInst *inst, uint32_t value) {
    switch (inst->kind) {
    case INST_ADD_IMM:
    case INST_SUB_IMM: add_sum_twins(variants, inst, value); break;
    case INST_CMP_IMM: add_negated(variants, inst, INST_CMN_IMM, value); break;
    case INST_CMN_IMM: add_negated(variants, inst, INST_CMP_IMM, value); break;
    case INST_ADC_IMM: add_with_value(variants, inst, INST_SBC_IMM, ~value); break;
    case INST_SBC_IMM: add_with_value(variants, inst, INST_ADC_IMM, ~value); break;
    case INST_BIC_IMM: add_inverted(variants, inst, INST_AND_IMM, value); break;
    case INST_ORR_IMM: add_inverted(variants, inst, INST_ORN_IMM, value); break;
    case INST_ORN_IMM: add_inverted(variants, inst, INST_ORR_IMM, value); break;
    case INST_MVN_IMM: add_inverted(variants, inst, INST_MOV_IMM, value); break;
    case INST_MOV_IMM:
        add_inverted(variants, inst, INST_MVN_IMM, value);
        add_with_value(variants, inst, INST_MOVW, value);
        break;
    case INST_AND_IMM:
        add_inverted(variants, inst, INST_BIC_IMM, value);
        if (value == UINT8_MAX || value == UINT16_MAX)
            add_with_value(variants, inst, value == UINT8_MAX ? INST_UXTB : INST_UXTH, 0);
        break;
    default: break;
    }
}

// A 32-bit LDM or STM needs two registers.
static void add_single_transfer(Variants *variants, const McInst *inst) {
    const McOperand *operands = inst->operands;
    McOperand list = operands[operands[0].kind == MC_LIST ? 0 : 1];
    if (list.kind != MC_LIST || count_ones(list.units) != 1)
        return;
    McOperand data = mc_reg(REG_R0 + trailing_zeros(list.units));
    McOperand base = operands[operands[0].kind == MC_LIST ? 1 : 0];
    if (inst_has(inst->kind, ROW_UPDATES_SP))
        base = mc_reg(REG_SP);
    InstKind kind = inst->kind;
    bool loads = inst_has(kind, ROW_LOADS);
    bool down = kind == INST_LDMDB || kind == INST_LDMDB_WB || kind == INST_STMDB ||
                kind == INST_STMDB_WB || kind == INST_PUSH;
    McInst single = {loads ? INST_LDR_IMM : INST_STR_IMM, .cond = inst->cond,
                     .operands = {data, base, mc_imm(down ? -4 : 0)}};
    if (inst_has(kind, ROW_WRITES_BACK | ROW_UPDATES_SP)) {
        single.kind =
            loads ? (down ? INST_LDR_PRE : INST_LDR_POST) : (down ? INST_STR_PRE : INST_STR_POST);
        single.operands[0] = loads ? data : base;
        single.operands[1] = loads ? base : data;
        single.operands[2] = base;
        single.operands[3] = mc_imm(down ? -4 : 4);
    }
    add_variant(variants, &single, single.kind);
}

// Turns a special case into the general row that has the most forms.
static void generalise(McInst *inst) {
    if (inst->flags_dead && inst->cond == ARM_AL)
        inst->sets_flags = false;
    if (unshifted_rows[inst->kind] && last_operand_of(inst)->value == 0 &&
        !(inst->kind == INST_LSL_IMM && inst->sets_flags)) {
        inst->kind = unshifted_rows[inst->kind];
    } else if (inst->kind == INST_ADDW || inst->kind == INST_SUBW) {
        inst->kind = inst->kind == INST_ADDW ? INST_ADD_IMM : INST_SUB_IMM;
    } else if (inst->kind == INST_ADD_IMM && inst->operands[2].value == 0 && !inst->sets_flags &&
               inst->operands[0].reg != REG_SP) {
        inst->kind = INST_MOV_REG;
    } else if (inst->kind == INST_MOVW && inst->operands[1].kind == MC_IMM) {
        inst->kind = INST_MOV_IMM;
    } else if (inst->kind == INST_BX && inst->operands[0].reg == REG_LR) {
        inst->kind = INST_BX_LR;
    } else if (inst->kind == INST_LDM_WB && inst->operands[1].reg == REG_SP) {
        inst->kind = INST_POP;
    } else if (inst->kind == INST_STMDB_WB && inst->operands[0].reg == REG_SP) {
        inst->kind = INST_PUSH;
        inst->operands[0] = inst->operands[1];
    }
    // The one negative number that needs no twin reads better as one.
    if ((inst->kind == INST_ADD_IMM || inst->kind == INST_SUB_IMM) &&
        (inst->operands[2].value == -1 || inst->operands[2].value == UINT32_MAX)) {
        inst->kind = inst->kind == INST_ADD_IMM ? INST_SUB_IMM : INST_ADD_IMM;
        inst->operands[2].value = 1;
    }
}

static void list_variants(Variants *variants, const McInst *original) {
    variants->count = 0;
    McInst *inst = add_variant(variants, original, original->kind);
    generalise(inst);
    unsigned count = inst_info(inst->kind)->operand_count;
    if (count == 0)
        return;
    const McOperand *last = last_operand_of(inst);
    if (inst->kind == INST_RSB_REG)
        add_swapped(variants, inst, INST_SUB_REG, 1);
    else if (inst_has(inst->kind, ROW_COMMUTES) && narrow_rows[inst->kind][0])
        add_swapped(variants, inst, inst->kind, count - 2);
    else if (last->kind == MC_IMM && last->value >= INT32_MIN && last->value <= UINT32_MAX)
        add_immediate_twins(variants, inst, (uint32_t)last->value);
    else if (inst_operand(inst->kind, 0).field == FIELD_CORE_LIST ||
             (count >= 2 && inst_operand(inst->kind, 1).field == FIELD_CORE_LIST))
        add_single_transfer(variants, inst);
}

bool inst_try_narrow(McInst *inst, uint32_t *bits) {
    InstKind general = inst->kind;
    bool sets_flags = inst->sets_flags;
    for (unsigned i = 0; i < MAX_NARROW_ROWS && narrow_rows[general][i]; i++) {
        inst->kind = narrow_rows[general][i];
        inst->sets_flags = sets_flags || (inst->flags_dead && inst->cond == ARM_AL &&
                                          inst_has(inst->kind, ROW_SETS_FLAGS_OUTSIDE_IT));
        if (inst_encode(inst, bits))
            return true;
    }
    inst->kind = general;
    inst->sets_flags = sets_flags;
    return false;
}

static McInst *first_narrow(Variants *variants, uint32_t *bits) {
    for (unsigned i = 0; i < variants->count; i++)
        if (inst_try_narrow(&variants->items[i], bits))
            return &variants->items[i];
    return NULL;
}

static McInst *first_general(Variants *variants, uint32_t *bits) {
    for (unsigned i = 0; i < variants->count; i++)
        if (inst_encode(&variants->items[i], bits))
            return &variants->items[i];
    return NULL;
}

unsigned inst_choose_encoding(McInst *inst, bool keep_wide, uint32_t *bits) {
    Variants variants;
    list_variants(&variants, inst);
    keep_wide = keep_wide && inst->kind != INST_MUL; // assembly has no way to ask for that
    McInst *chosen = keep_wide ? first_general(&variants, bits) : first_narrow(&variants, bits);
    if (!chosen)
        chosen = keep_wide ? first_narrow(&variants, bits) : first_general(&variants, bits);
    if (!chosen)
        return 0;
    *inst = *chosen;
    return inst_is_narrow(inst->kind) ? 2 : 4;
}

bool inst_has_narrow_form(InstKind kind) {
    return narrow_rows[kind][0] != INST_NONE;
}

bool inst_reaches_immediate(InstKind kind, int64_t value, bool sets_flags) {
    McInst inst = {kind, .sets_flags = sets_flags};
    unsigned last = inst_info(kind)->operand_count - 1U;
    for (unsigned i = 0; i < last; i++)
        inst.operands[i] = mc_reg(REG_R8);
    inst.operands[last] = mc_imm(value);
    uint32_t bits;
    return inst_choose_encoding(&inst, true, &bits) != 0;
}
