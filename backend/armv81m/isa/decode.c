// Finds the row whose fixed bits match, and reads each operand from its field. The encoder is the
// judge: a row that encodes back to the same bits beats one that does not, and then the row with
// the fewest free bits wins, as POP does over LDM. A row that does not encode back still serves for
// what only other tools write, such as pc as an operand or an immediate's second spelling.
#include "backend/armv81m/isa/decode.h"

#include "backend/armv81m/isa/encode.h"
#include "backend/armv81m/isa/fields.h"

enum { LARGEST_CHOICE = 270 };

// Gathers the bits under `mask`.
static uint32_t extract(uint32_t bits, uint32_t mask) {
    uint32_t field = 0;
    for (unsigned at = 0; mask; mask &= mask - 1, at++)
        field |= (bits >> trailing_zeros(mask) & 1) << at;
    return field;
}

static uint32_t top_bit_to_bottom(uint32_t field, unsigned width) {
    return (uint32_t)((field << 1 | field >> (width - 1)) & low_bits(width));
}

static Reg register_from(const OperandInfo *info, uint32_t field) {
    const RegClassInfo *reg_class = &reg_classes[info->reg_class];
    unsigned width = count_ones(info->mask);
    if (info->field == FIELD_SP)
        return REG_SP;
    if (info->reg_class == CLASS_LR)
        return REG_LR;
    if (info->field == FIELD_REG_HALVED)
        field = field << 1 | (info->reg_class == CLASS_ODD);
    else if (info->field == FIELD_REG_ROTATED)
        field = top_bit_to_bottom(field, width);
    else if (info->field == FIELD_REG_TWICE && field >> width / 2 != (field & low_bits(width / 2)))
        return REG_NONE;
    else if (info->field == FIELD_REG_TWICE)
        field >>= width / 2;
    Reg reg = reg_class->first + field;
    if (reg_class->first != REG_R0)
        return class_contains((RegClass)info->reg_class, reg) ? reg : REG_NONE;
    return reg == REG_PC && info->also == REG_ZR ? REG_ZR : reg;
}

// The bit of a 16-bit PUSH or POP that stands for lr or pc is bit 8.
static uint32_t operand_mask(InstKind kind, const OperandInfo *info) {
    bool has_extra = info->field == FIELD_CORE_LIST && inst_is_narrow(kind) && info->mask > 0xff;
    return has_extra ? 0x1ff : info->mask;
}

static uint64_t list_from(InstKind kind, const OperandInfo *info, uint32_t bits) {
    uint64_t held = bits & operand_mask(kind, info), pc = reg_units(REG_PC);
    if (info->field == FIELD_CLEAR_LIST)
        return (held & ~pc) | (held & pc ? reg_units(REG_FLAGS) : 0);
    if (info->field == FIELD_CORE_LIST && inst_is_narrow(kind))
        return (held & 0xff) | (held > 0xff ? info->mask & ~0xffU : 0);
    if (info->field == FIELD_CORE_LIST)
        return held;
    uint32_t field = extract(bits, info->mask), words = field & 0xff;
    uint32_t first = top_bit_to_bottom(field >> 8, 5);
    if (words == 0 || first + words > 32)
        return 0;
    return low_bits(words) << (UNIT_S0 + first) |
           (info->field == FIELD_CLEAR_S_LIST ? reg_units(REG_P0) : 0);
}

static int64_t modified_value(uint32_t field) {
    static const uint32_t spreads[] = {1, 0x00010001, 0x01000100, 0x01010101};
    return field < 0x400 ? (field & 0xff) * spreads[field >> 8]
                         : (0x80 | (field & 0x7f)) << (32 - (field >> 7));
}

static int64_t float_value(uint32_t field, unsigned size) {
    static const uint8_t exponent_widths[] = {0, 5, 8, 11};
    unsigned width = 8U << size, zeros = width - exponent_widths[size] - 5;
    uint64_t exponent = low_bits(exponent_widths[size] - 3U) + !(field & 0x40);
    return (int64_t)((uint64_t)(field >> 7) << (width - 1) | (exponent << 6 | (field & 0x3f))
                                                                 << zeros);
}

// False if the field is one for another size of lane.
static bool lane_value(uint32_t field, unsigned size, int64_t *value) {
    uint64_t byte = field >> 9 << 4 | (field & 15), lane = 0;
    unsigned mode = field >> 5 & 15, own_size = 2;
    if (mode < 12) {
        own_size = mode < 8 ? 2 : 1;
        lane = byte << 8 * (mode >> 1 & 3);
    } else if (mode < 14) {
        lane = byte << 8 * (mode - 11) | low_bits(8 * (mode - 11));
    } else if (field & 16) {
        own_size = 3;
        for (unsigned i = 0; i < 8; i++)
            lane |= (byte >> i & 1) * 0xff << 8 * i;
    } else {
        own_size = 0;
        lane = byte;
    }
    *value = (int64_t)lane;
    return mode < 15 && own_size == size;
}

static int64_t branch_value(FieldKind kind, uint32_t field, unsigned width) {
    if (kind == FIELD_BRANCH_SHORT)
        return sign_extend(field, width) * 2;
    uint32_t sign = field >> (width - 1), upper = field >> 12 & 1, lower = field >> 11 & 1;
    uint32_t pair =
        kind == FIELD_BRANCH_COND ? lower << 1 | upper : (upper == sign) * 2U + (lower == sign);
    uint64_t middle = field >> 13 & low_bits(width - 14);
    return sign_extend((sign << 2 | pair) << (width - 3) | middle << 11 | (field & 0x7ff), width) *
           2;
}

// The wide fields are unpacked here. For the others, each possible value is put to the encoder.
static bool value_from(const OperandInfo *info, unsigned size, uint32_t field, int64_t previous,
                       int64_t *value) {
    unsigned width = count_ones(info->mask);
    unsigned scale = info->scale == SCALE_BY_SIZE ? size : info->scale;
    switch (info->field) {
    case FIELD_UNSIGNED:
    case FIELD_BRANCH_ZERO:
    case FIELD_LITERAL_AHEAD: *value = field << scale; return true;
    case FIELD_OFFSET:
    case FIELD_LITERAL:
        *value = (int64_t)((field & low_bits(width - 1)) << scale);
        *value = field >> (width - 1) ? *value : -*value;
        return true;
    case FIELD_OFFSET_12:
        *value = (field >= 0x1000 ? -0x1000 + (int64_t)field : 0xc00 - (int64_t)field);
        return field >= 0x1000 || field >> 8 == 0xc;
    case FIELD_MODIFIED: *value = modified_value(field); return true;
    case FIELD_HALFWORD:
        *value = (field >> 4 & 0x800) | (field << 1 & 0xf000) | (field & 0x7ff);
        return true;
    case FIELD_FLOAT: *value = float_value(field, size); return true;
    case FIELD_VMOV_IMM:
    case FIELD_VMVN_IMM:
    case FIELD_VORR_IMM: return lane_value(field, size, value);
    case FIELD_BRANCH_SHORT:
    case FIELD_BRANCH_COND:
    case FIELD_BRANCH_LONG: *value = branch_value(info->field, field, width); return true;
    case FIELD_LOOP_FORWARD: *value = top_bit_to_bottom(field, width) << scale; return true;
    case FIELD_LOOP_BACK:
        *value = -(int64_t)(top_bit_to_bottom(field, width) << scale);
        return true;
    case FIELD_ADR:
        *value = (int64_t)(field >> 13 << 11 | (field & 0x7ff)) * (field >> 11 & 3 ? -1 : 1);
        return (field >> 11 & 1) == (field >> 12 & 1);
    default:
        for (*value = 0; *value <= LARGEST_CHOICE; ++*value)
            if (field_from_value(info, size, *value, previous) == field)
                return true;
        return false;
    }
}

static bool read_operand(McInst *inst, unsigned index, uint32_t bits) {
    OperandInfo info = inst_operand(inst->kind, index);
    McOperand *operand = &inst->operands[index];
    uint32_t field = extract(bits, info.mask);
    if (info.tied_to != NOT_TIED) {
        *operand = inst->operands[info.tied_to];
        return true;
    }
    if (info.field < FIELD_CORE_LIST) {
        if (info.reg_class == CLASS_S && info.mask == 0) // the second of a pair
            field = reg_number(operand[-1].reg) + 1;
        *operand = mc_reg(register_from(&info, field));
        return operand->reg != REG_NONE;
    }
    if (info.field < FIELD_UNSIGNED) {
        *operand = mc_list(list_from(inst->kind, &info, bits));
        return operand->units != 0;
    }
    *operand = info.field < FIELD_BRANCH_SHORT ? mc_imm(0) : mc_offset(0);
    return value_from(&info, inst->size, field, index ? operand[-1].value : 0, &operand->value);
}

static uint32_t condition_mask(InstKind kind) {
    return kind == INST_B_COND     ? 15U << WIDE_COND_AT
           : kind == INST_T_B_COND ? 15U << NARROW_COND_AT
                                   : 0;
}

static uint32_t free_bits(InstKind kind) {
    uint32_t mask = condition_mask(kind) | (inst_has(kind, ROW_MAY_SET_FLAGS) ? S_BIT : 0);
    for (unsigned i = 0; i < inst_info(kind)->operand_count; i++) {
        OperandInfo info = inst_operand(kind, i);
        mask |= operand_mask(kind, &info);
    }
    return mask;
}

// The first editions of the architecture had a sign for these, and GNU as still sets it.
static uint32_t ignored_bits(InstKind kind) {
    return kind == INST_VMLA || kind == INST_VMLAS ? 1U << 28 : 0;
}

// How well `inst`, which has its row, size and predicate, explains the bits. 0 if it does not.
static unsigned try_row(McInst *inst, uint32_t bits, uint32_t free) {
    const unsigned exact = 64;
    InstKind kind = inst->kind;
    const ElementTypes *types = inst_types(kind);
    uint32_t fixed = inst_info(kind)->bits | types->size_bits[inst->size], again;
    bits &= ~ignored_bits(kind);
    inst->is_unsigned = ((bits ^ fixed) & types->unsigned_bit) != 0;
    // A size may be marked by the leading bit of an operand's field.
    uint32_t size_bits = types->size_bits[inst->size];
    if ((bits ^ fixed) & ~((free & ~size_bits) | types->unsigned_bit))
        return 0;
    if (condition_mask(kind))
        inst->cond = (uint8_t)(extract(bits, condition_mask(kind)) + 1);
    inst->sets_flags = inst_has(kind, ROW_SETS_FLAGS_OUTSIDE_IT)
                           ? inst->cond == ARM_AL
                           : inst_has(kind, ROW_MAY_SET_FLAGS) && (bits & S_BIT);
    if (!inst_has(kind, ROW_VPT_PREDICABLE))
        inst->vpt = VPT_NONE;
    for (unsigned i = 0; i < inst_info(kind)->operand_count; i++)
        if (!read_operand(inst, i, bits & ~size_bits))
            return 0;
    if (inst->cond > ARM_LE)
        return 0;
    return (inst_encode(inst, &again) && again == bits ? exact : 0U) + 33 - count_ones(free);
}

static void advance(BlockSlots *slots, const McInst *inst) {
    slots->it >>= 1;
    slots->vpt >>= 1;
    if (!inst_has(inst->kind, ROW_OPENS_BLOCK))
        return;
    uint8_t mask = (uint8_t)inst->operands[inst_info(inst->kind)->operand_count - 1].value;
    if (inst->kind == INST_IT)
        *slots = (BlockSlots){(uint8_t)inst->operands[0].value, mask, slots->vpt};
    else
        slots->vpt = mask;
}

McInst inst_decode(uint32_t bits, BlockSlots *slots) {
    McInst blank = {.kind = INST_NONE};
    if (slots->it > 1)
        blank.cond = slots->it & 1 ? (uint8_t)arm_cond_invert(slots->cond) : slots->cond;
    if (slots->vpt > 1)
        blank.vpt = slots->vpt & 1 ? VPT_ELSE : VPT_THEN;

    // No row of a width has an operand or a type in these bits.
    uint32_t opcode = bits > UINT16_MAX ? 0xe8000000 : 0xfffff000;
    McInst best = blank;
    unsigned best_score = 0;
    for (InstKind kind = INST_NONE + 1; kind < INST_COUNT; kind++) {
        if ((inst_info(kind)->bits ^ bits) & opcode)
            continue;
        uint32_t free = free_bits(kind);
        for (uint8_t size = 0; size < 4; size++) {
            if (!(inst_types(kind)->sizes >> size & 1))
                continue;
            McInst inst = blank;
            inst.kind = kind;
            inst.size = size;
            unsigned score = try_row(&inst, bits, free);
            if (score > best_score) {
                best = inst;
                best_score = score;
            }
        }
    }
    advance(slots, &best);
    return best;
}
