// One small function for each odd way in which Thumb-2 and MVE pack a number.
#include "backend/armv81m/isa/fields.h"

static int64_t in_range(int64_t value, int64_t low, int64_t high, int64_t field) {
    return value >= low && value <= high ? field : DOES_NOT_FIT;
}

static int64_t unsigned_field(int64_t value, unsigned width, unsigned scale) {
    if (value < 0 || ((uint64_t)value & low_bits(scale)) || value >> scale >> width)
        return DOES_NOT_FIT;
    return value >> scale;
}

// The top bit says "add".
static int64_t offset_field(int64_t value, unsigned width, unsigned scale) {
    int64_t magnitude = unsigned_field(value < 0 ? -value : value, width - 1, scale);
    if (magnitude == DOES_NOT_FIT)
        return DOES_NOT_FIT;
    return magnitude | (int64_t)(value >= 0) << (width - 1);
}

static int64_t modified_field(uint32_t value) {
    uint32_t low = value & 0xff, second = value >> 8 & 0xff;
    if (value == low)
        return low;
    if (value == low * 0x00010001U)
        return 0x100 | low;
    if (value == second * 0x01000100U)
        return 0x200 | second;
    if (value == low * 0x01010101U)
        return 0x300 | low;
    unsigned shift = bit_length(value) - 8; // of a byte whose top bit is set
    if (value & low_bits(shift))
        return DOES_NOT_FIT;
    return (32 - shift) << 7 | (value >> shift & 0x7f);
}

static int64_t shift_field(int64_t shift) {
    static const uint8_t longest[] = {31, 32, 32, 31};
    ShiftKind kind = shift_operand_kind(shift);
    return shift < 0 ? DOES_NOT_FIT
                     : in_range(shift >> 2, kind != SHIFT_LSL, longest[kind], shift & 0x7f);
}

static int64_t saturation_shift_field(int64_t shift) {
    ShiftKind kind = shift_operand_kind(shift);
    if (shift < 0 || (kind != SHIFT_LSL && kind != SHIFT_ASR))
        return DOES_NOT_FIT;
    return in_range(shift >> 2, kind == SHIFT_ASR, 31, (kind == SHIFT_ASR) << 5 | shift >> 2);
}

static int64_t position_in(const uint16_t *choices, size_t count, int64_t value) {
    for (size_t i = 0; i < count; i++)
        if (choices[i] == value)
            return (int64_t)i;
    return DOES_NOT_FIT;
}

// For the fields that just number a few choices.
static int64_t choice_field(FieldKind field, int64_t value) {
    static const uint16_t vsel[] = {ARM_EQ, ARM_VS, ARM_GE, ARM_GT};
    static const uint16_t vcmp[] = {ARM_EQ, ARM_HS, ARM_NE, ARM_HI, ARM_GE, ARM_GT, ARM_LT, ARM_LE};
    static const uint16_t steps[] = {1, 2, 4, 8}, limits[] = {64, 48};
    static const uint16_t rotations[] = {0, 90, 180, 270}, odd_rotations[] = {90, 270};
    if (field == FIELD_VFCMP_COND && (value == ARM_HS || value == ARM_HI))
        return DOES_NOT_FIT;
    switch (field) {
    case FIELD_VSEL_COND: return position_in(vsel, COUNT_OF(vsel), value);
    case FIELD_VCMP_COND:
    case FIELD_VFCMP_COND: return position_in(vcmp, COUNT_OF(vcmp), value);
    case FIELD_STEP: return position_in(steps, COUNT_OF(steps), value);
    case FIELD_SATURATE_AT: return position_in(limits, COUNT_OF(limits), value);
    case FIELD_ROTATION: return position_in(rotations, COUNT_OF(rotations), value);
    case FIELD_ODD_ROTATION: return position_in(odd_rotations, COUNT_OF(odd_rotations), value);
    default: UNREACHABLE();
    }
}

// One bit for each instruction after the first, then a closing one. For IT the bit is the last of
// that instruction's condition; for VPT it says that the predicate flips.
static int64_t block_field(int64_t mask, bool is_it, int64_t cond) {
    if (mask < 2 || mask > 31 || (mask & 1))
        return DOES_NOT_FIT;
    unsigned length = block_mask_length(mask);
    int64_t field = 1 << (4 - length);
    for (unsigned i = 1; i < length; i++)
        field |= ((mask >> i ^ (is_it ? cond - 1 : mask >> (i - 1))) & 1) << (4 - i);
    return field;
}

// Whether `value` is a signed or unsigned number of `width` bits.
static bool fits_either_way(int64_t value, unsigned width) {
    return width == 64 || (value >= -((int64_t)1 << (width - 1)) && value < (int64_t)1 << width);
}

// A sign, three bits of exponent and four of fraction.
static int64_t float_field(int64_t value, unsigned size) {
    static const uint8_t exponent_widths[] = {0, 5, 8, 11};
    unsigned width = 8U << size, repeats = exponent_widths[size] - 3U;
    unsigned zeros = width - exponent_widths[size] - 5;
    uint64_t bits = (uint64_t)value & low_bits(width);
    uint64_t top = bits >> (zeros + 6) & low_bits(repeats + 1);
    if (!fits_either_way(value, width) || (bits & low_bits(zeros)) ||
        (top != low_bits(repeats) && top != low_bits(repeats) + 1))
        return DOES_NOT_FIT;
    return (int64_t)(bits >> (width - 1) << 7 | (bits >> zeros & 0x7f));
}

static int64_t vector_field(uint64_t byte, unsigned cmode, unsigned op) {
    return (int64_t)(byte >> 4 << 9 | cmode << 5 | op << 4 | (byte & 15));
}

// Each byte is all zeros or all ones.
static int64_t byte_mask_field(uint64_t value) {
    uint64_t mask = 0;
    for (unsigned i = 0; i < 8; i++, value >>= 8) {
        if ((value & 0xff) != 0 && (value & 0xff) != 0xff)
            return DOES_NOT_FIT;
        mask |= (value & 1) << i;
    }
    return vector_field(mask, 14, 1);
}

static int64_t lane_value_field(int64_t value, unsigned size, bool may_fill_with_ones) {
    uint64_t lane = (uint64_t)value & low_bits(8U << size);
    if (!fits_either_way(value, 8U << size))
        return DOES_NOT_FIT;
    if (size == 0)
        return vector_field(lane, 14, 0);
    if (size == 3)
        return byte_mask_field(lane);
    for (unsigned byte = 0; byte < 1U << size; byte++)
        if ((lane & ~((uint64_t)0xff << 8 * byte)) == 0)
            return vector_field(lane >> 8 * byte, (size == 1 ? 8 : 0) + 2 * byte, 0);
    for (unsigned byte = 1; byte <= 2 && size == 2 && may_fill_with_ones; byte++)
        if ((lane & ~((uint64_t)0xff << 8 * byte)) == low_bits(8 * byte))
            return vector_field(lane >> 8 * byte, 11 + byte, 0);
    return DOES_NOT_FIT;
}

// The lane's byte offset, with its top two bits exchanged.
static int64_t lane_field(int64_t lane, unsigned size) {
    int64_t byte = (lane & 15) << size;
    return in_range(lane, 0, (16 >> size) - 1, (byte & 4) << 1 | (byte & 8) >> 1 | (byte & 3));
}

static int64_t branch_field(FieldKind kind, int64_t offset, unsigned width) {
    int64_t reach = (int64_t)1 << width;
    if ((offset & 1) || offset < -reach || offset >= reach)
        return DOES_NOT_FIT;
    int64_t halves = (int64_t)((uint64_t)offset >> 1 & low_bits(width));
    if (kind == FIELD_BRANCH_SHORT)
        return halves;
    // The two bits below the sign are stored in the second halfword.
    int64_t sign = offset < 0, first = halves >> (width - 2) & 1,
            second = halves >> (width - 3) & 1;
    int64_t pair =
        kind == FIELD_BRANCH_COND ? second << 1 | first : (first == sign) << 1 | (second == sign);
    int64_t middle = halves >> 11 & (int64_t)low_bits(width - 14);
    return sign << (width - 1) | middle << 13 | pair << 11 | (halves & 0x7ff);
}

static int64_t lowest_bit_on_top(int64_t field, unsigned width) {
    return field == DOES_NOT_FIT ? field : (field & 1) << (width - 1) | field >> 1;
}

// ADR is an ADDW or a SUBW, which differ in the two bits that follow the immediate's first.
static int64_t adr_field(int64_t offset) {
    int64_t magnitude = offset < 0 ? -offset : offset;
    return in_range(magnitude, 0, 4095,
                    magnitude >> 11 << 13 | (offset < 0 ? 3 << 11 : 0) | (magnitude & 0x7ff));
}

const char *system_register_name(int64_t number) {
    static const struct {
        uint8_t number;
        char name[15];
    } registers[] = {{0x05, "ipsr"},
                     {0x06, "epsr"},
                     {0x07, "iepsr"},
                     {0x08, "msp"},
                     {0x09, "psp"},
                     {0x0a, "msplim"},
                     {0x0b, "psplim"},
                     {0x10, "primask"},
                     {0x11, "basepri"},
                     {0x12, "basepri_max"},
                     {0x13, "faultmask"},
                     {0x14, "control"},
                     {0x20, "pac_key_p_0"},
                     {0x21, "pac_key_p_1"},
                     {0x22, "pac_key_p_2"},
                     {0x23, "pac_key_p_3"},
                     {0x24, "pac_key_u_0"},
                     {0x25, "pac_key_u_1"},
                     {0x26, "pac_key_u_2"},
                     {0x27, "pac_key_u_3"},
                     {0x88, "msp_ns"},
                     {0x89, "psp_ns"},
                     {0x8a, "msplim_ns"},
                     {0x8b, "psplim_ns"},
                     {0x90, "primask_ns"},
                     {0x91, "basepri_ns"},
                     {0x93, "faultmask_ns"},
                     {0x94, "control_ns"},
                     {0x98, "sp_ns"},
                     {0xa0, "pac_key_p_0_ns"},
                     {0xa1, "pac_key_p_1_ns"},
                     {0xa2, "pac_key_p_2_ns"},
                     {0xa3, "pac_key_p_3_ns"},
                     {0xa4, "pac_key_u_0_ns"},
                     {0xa5, "pac_key_u_1_ns"},
                     {0xa6, "pac_key_u_2_ns"},
                     {0xa7, "pac_key_u_3_ns"}};
    for (size_t i = 0; i < COUNT_OF(registers) && registers[i].number <= number; i++)
        if (registers[i].number == number)
            return registers[i].name;
    return NULL;
}

// For the kinds whose values all lie well within 32 bits.
static int64_t small_field(const OperandInfo *operand, unsigned size, int64_t value,
                           int64_t previous) {
    FieldKind kind = (FieldKind)operand->field;
    unsigned width = count_ones(operand->mask);
    unsigned scale = operand->scale == SCALE_BY_SIZE ? size : operand->scale;
    int64_t lane_bits = 8 << size;
    switch (kind) {
    case FIELD_UNSIGNED:
    case FIELD_BRANCH_ZERO:
    case FIELD_LITERAL_AHEAD: return unsigned_field(value, width, scale);
    case FIELD_POSITIVE: return value ? unsigned_field(value, width, scale) : DOES_NOT_FIT;
    case FIELD_WRAPPED: return in_range(value, 1, 32, value & 31);
    case FIELD_MINUS_ONE: return unsigned_field(value - 1, width, 0);
    case FIELD_OFFSET:
    case FIELD_LITERAL: return offset_field(value, width, scale);
    case FIELD_OFFSET_12:
        return in_range(value, -255, 4095, value < 0 ? 0xc00 - value : 0x1000 + value);
    case FIELD_HALFWORD:
        return in_range(value, 0, 0xffff,
                        (value & 0x800) << 4 | (value & 0xf000) >> 1 | (value & 0x7ff));
    case FIELD_SHIFT: return shift_field(value);
    case FIELD_SAT_SHIFT: return saturation_shift_field(value);
    case FIELD_WIDTH: return in_range(value, 1, 32 - previous, value - 1);
    case FIELD_WIDTH_END: return in_range(value, 1, 32 - previous, previous + value - 1);
    case FIELD_COND: return in_range(value, ARM_EQ, ARM_LE, value - 1);
    case FIELD_COND_NOT: return in_range(value, ARM_EQ, ARM_LE, (value - 1) ^ 1);
    case FIELD_IT_MASK:
    case FIELD_VPT_MASK: return block_field(value, kind == FIELD_IT_MASK, previous);
    case FIELD_SYSTEM_REG: return system_register_name(value) ? value : DOES_NOT_FIT;
    case FIELD_FRACTION: return lowest_bit_on_top(in_range(value, 1, 32, 32 - value), width);
    case FIELD_LANE: return lane_field(value, size);
    case FIELD_LANE_LEFT: return in_range(value, 0, lane_bits - 1, value);
    case FIELD_LANE_WIDEN: return in_range(value, 1, lane_bits - 1, value);
    case FIELD_LANE_RIGHT: return in_range(value, 1, lane_bits, lane_bits - value);
    case FIELD_LANE_NARROW: return in_range(value, 1, lane_bits / 2, lane_bits / 2 - value);
    case FIELD_BRANCH_SHORT:
    case FIELD_BRANCH_COND:
    case FIELD_BRANCH_LONG: return branch_field(kind, value, width);
    case FIELD_LOOP_FORWARD: return lowest_bit_on_top(unsigned_field(value, width, scale), width);
    case FIELD_LOOP_BACK: return lowest_bit_on_top(unsigned_field(-value, width, scale), width);
    case FIELD_ADR: return adr_field(value);
    default: return choice_field(kind, value);
    }
}

int64_t field_from_value(const OperandInfo *operand, unsigned size, int64_t value,
                         int64_t previous) {
    switch (operand->field) {
    case FIELD_FLOAT: return float_field(value, size);
    case FIELD_VMOV_IMM:
    case FIELD_VMVN_IMM: return lane_value_field(value, size, true);
    case FIELD_VORR_IMM: return lane_value_field(value, size, false);
    case FIELD_MODIFIED:
        return fits_either_way(value, 32) ? modified_field((uint32_t)value) : DOES_NOT_FIT;
    default:
        return fits_either_way(value, 32) ? small_field(operand, size, value, previous)
                                          : DOES_NOT_FIT;
    }
}

bool inst_accepts_immediate(InstKind kind, unsigned size, unsigned index, int64_t value) {
    OperandInfo operand = inst_operand(kind, index);
    return operand.field >= FIELD_UNSIGNED && inst_accepts_size(kind, size) &&
           field_from_value(&operand, inst_element_size(kind, size), value, 0) != DOES_NOT_FIT;
}
