// Encodes an instruction by one row: the fixed bits, the element type, then each operand's field.
// It refuses whatever the architecture forbids, so it is also the last check on the passes.
#include "backend/armv81m/isa/encode.h"

#include "backend/armv81m/isa/fields.h"

enum { MAX_FP_LIST_WORDS = 32 };

// Spreads the low bits of `field` over the set bits of `mask`, a run at a time.
static uint32_t deposit(uint64_t field, uint32_t mask) {
    uint64_t bits = 0;
    for (uint64_t rest = mask; rest;) {
        unsigned at = trailing_zeros(rest), length = trailing_zeros(~(rest >> at));
        bits |= (field & low_bits(length)) << at;
        field >>= length;
        rest ^= low_bits(length) << at;
    }
    return (uint32_t)bits;
}

static int64_t register_field(const OperandInfo *info, Reg reg) {
    if (!class_contains((RegClass)info->reg_class, reg) && (reg != info->also || reg == REG_NONE))
        return DOES_NOT_FIT;
    unsigned number = reg_number(reg);
    switch (info->field) {
    case FIELD_REG_HALVED: return number >> 1;
    case FIELD_REG_ROTATED: return (number & 1) << 4 | number >> 1;
    case FIELD_REG_TWICE: return number << count_ones(info->mask) / 2 | number;
    case FIELD_SP: return reg == REG_SP ? 0 : DOES_NOT_FIT;
    default: return number;
    }
}

// The first register, then the number of words.
static int64_t fp_list_field(uint64_t units, bool doubles) {
    unsigned first = trailing_zeros(units) - UNIT_S0, words = count_ones(units);
    if (first >= MAX_FP_LIST_WORDS || first + words > MAX_FP_LIST_WORDS ||
        units != low_bits(words) << (UNIT_S0 + first) || (doubles && (first | words) & 1))
        return DOES_NOT_FIT;
    return ((first & 1) << 4 | first >> 1) << 8 | words;
}

static int64_t core_list_bits(InstKind kind, uint32_t allowed, uint64_t units) {
    uint64_t lr_and_pc = reg_units(REG_LR) | reg_units(REG_PC);
    if (units == 0 || (units & ~(uint64_t)allowed) || (units & lr_and_pc) == lr_and_pc)
        return DOES_NOT_FIT;
    if (inst_is_narrow(kind))
        return (int64_t)(units & 0xff) | (units > 0xff ? 0x100 : 0);
    return count_ones(units) >= 2 ? (int64_t)units : DOES_NOT_FIT;
}

// The flags take the place of pc.
static int64_t clear_list_bits(uint32_t allowed, uint64_t units) {
    uint64_t flags = reg_units(REG_FLAGS), pc = reg_units(REG_PC);
    if (units == 0 || (units & ~((allowed & ~pc) | flags)))
        return DOES_NOT_FIT;
    return (int64_t)((units & ~flags) | (units & flags ? pc : 0));
}

static uint64_t operand_units(const McOperand *operand) {
    if (operand->kind == MC_REG)
        return reg_units(operand->reg);
    return operand->kind == MC_LIST ? operand->units : 0;
}

static McOperandKind kind_for_field(FieldKind field) {
    if (field < FIELD_CORE_LIST)
        return MC_REG;
    if (field < FIELD_UNSIGNED)
        return MC_LIST;
    return field < FIELD_BRANCH_SHORT ? MC_IMM : MC_OFFSET;
}

// The operand's bits in their places, or DOES_NOT_FIT.
static int64_t operand_bits(const McInst *inst, unsigned index, const OperandInfo *info,
                            unsigned size) {
    const McOperand *operand = &inst->operands[index];
    McOperandKind wanted = kind_for_field((FieldKind)info->field);
    if (operand->kind != wanted)
        return DOES_NOT_FIT;
    if (info->tied_to != NOT_TIED)
        return operand->reg == inst->operands[info->tied_to].reg ? 0 : DOES_NOT_FIT;
    if (info->field == FIELD_CORE_LIST)
        return core_list_bits(inst->kind, info->mask, operand->units);
    if (info->field == FIELD_CLEAR_LIST)
        return clear_list_bits(info->mask, operand->units);
    int64_t field;
    if (info->field == FIELD_CLEAR_S_LIST)
        field = fp_list_field(operand->units ^ reg_units(REG_P0), false);
    else if (wanted == MC_REG)
        field = register_field(info, operand->reg);
    else if (wanted == MC_LIST)
        field = fp_list_field(operand->units, info->field == FIELD_D_LIST);
    else
        field = field_from_value(info, size, operand->value, index ? operand[-1].value : 0);
    return field == DOES_NOT_FIT ? field : deposit((uint64_t)field, info->mask);
}

static bool is_sp(const McInst *inst, unsigned index) {
    return inst->operands[index].kind == MC_REG && inst->operands[index].reg == REG_SP;
}

// The rules that join two operands, and that no descriptor can state.
static bool obeys_special_rules(const McInst *inst) {
    const McOperand *operands = inst->operands;
    switch (inst->kind) {
    case INST_ADD_IMM:
    case INST_ADD_REG:
    case INST_ADDW:
    case INST_SUB_IMM:
    case INST_SUB_REG:
    case INST_SUBW: return !is_sp(inst, 0) || is_sp(inst, 1);
    case INST_MOV_REG:
        return inst->sets_flags ? !is_sp(inst, 0) && !is_sp(inst, 1)
                                : !is_sp(inst, 0) || !is_sp(inst, 1);
    case INST_T_CMP_HIGH: return !reg_is_low(operands[0].reg) || !reg_is_low(operands[1].reg);
    case INST_VMOV_SS_RR: return operands[1].reg == operands[0].reg + 1;
    case INST_VMOV_RR_SS: return operands[3].reg == operands[2].reg + 1;
    case INST_T_LDM: return operands[0].units & reg_units(operands[1].reg);
    case INST_STM_WB:
    case INST_STMDB_WB:
    case INST_T_STM_WB: return !(operands[1].units & reg_units(operands[0].reg));
    default: return true;
    }
}

static bool is_conditional_branch(InstKind kind) {
    return kind == INST_B_COND || kind == INST_T_B_COND;
}

static bool predication_is_legal(const McInst *inst, unsigned size) {
    if (inst->vpt != VPT_NONE && !inst_has(inst->kind, ROW_VPT_PREDICABLE))
        return false;
    if (is_conditional_branch(inst->kind))
        return inst->cond != ARM_AL;
    if (inst->cond == ARM_AL)
        return true;
    bool is_half_float = size == 1 && (inst_info(inst->kind)->features & FEATURE_FP);
    return inst_has(inst->kind, ROW_IT_PREDICABLE) && !is_half_float;
}

static bool flag_setting_is_legal(const McInst *inst) {
    if (inst_has(inst->kind, ROW_SETS_FLAGS_OUTSIDE_IT))
        return inst->sets_flags == (inst->cond == ARM_AL);
    return !inst->sets_flags || inst_has(inst->kind, ROW_MAY_SET_FLAGS | ROW_SETS_FLAGS);
}

static uint32_t fixed_bits(const McInst *inst, unsigned size) {
    const ElementTypes *types = inst_types(inst->kind);
    uint32_t bits = inst_info(inst->kind)->bits | types->size_bits[size];
    if (inst->is_unsigned)
        bits ^= types->unsigned_bit;
    if (inst->sets_flags && inst_has(inst->kind, ROW_MAY_SET_FLAGS))
        bits |= S_BIT;
    if (is_conditional_branch(inst->kind))
        bits |= (inst->cond - 1U) << (inst_is_narrow(inst->kind) ? NARROW_COND_AT : WIDE_COND_AT);
    return bits;
}

bool inst_encode(const McInst *inst, uint32_t *bits) {
    unsigned size = inst_element_size(inst->kind, inst->size);
    if (!inst_accepts_size(inst->kind, size) || !flag_setting_is_legal(inst) ||
        !predication_is_legal(inst, size))
        return false;
    uint32_t word = fixed_bits(inst, size);
    uint64_t written = 0;
    for (unsigned i = 0; i < inst_info(inst->kind)->operand_count; i++) {
        OperandInfo info = inst_operand(inst->kind, i);
        int64_t field = operand_bits(inst, i, &info, size);
        if (field == DOES_NOT_FIT)
            return false;
        word |= (uint32_t)field;
        if (info.is_result || info.apart_sizes >> size & 1) {
            uint64_t units = operand_units(&inst->operands[i]);
            if (units & written)
                return false;
            written |= info.is_result ? units : 0;
        }
    }
    *bits = word;
    return obeys_special_rules(inst);
}

uint32_t inst_pc_base(InstKind kind, uint32_t address) {
    bool is_data = inst_operand(kind, inst_info(kind)->operand_count - 1U).field >= FIELD_LITERAL;
    return is_data ? (address + 4) & ~3U : address + 4;
}
