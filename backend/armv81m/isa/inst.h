// The instruction table, and McInst: one real instruction with real registers.
//
// The rows are in scalar.def, narrow.def, float.def and vector.def; insts.def explains the columns.
// Operands are in SSA order: all results, then all inputs. A register that is read and written
// appears twice, the input tied to the result. The flags, p0 and a call's lr are no operands: the
// row's flags tell of them.
#pragma once

#include "backend/armv81m/isa/registers.h"

typedef enum InstKind {
    INST_NONE,
#define INST(name, ...) INST_##name,
#include "backend/armv81m/isa/insts.def"
#undef INST
    INST_COUNT,
} InstKind;

enum { INST_MAX_OPERANDS = 6 };

// Bits of `InstInfo.flags`.
enum {
    ROW_COMMUTES = 1 << 0, // its first two inputs that are not tied may change places
    ROW_IT_PREDICABLE = 1 << 1,
    ROW_VPT_PREDICABLE = 1 << 2, // and masked by tail predication
    ROW_LOADS = 1 << 3,
    ROW_STORES = 1 << 4,
    ROW_SIDE_EFFECTS = 1 << 5, // never to be removed, nor moved across memory accesses
    ROW_BRANCH = 1 << 6,
    ROW_NO_FALL_THROUGH = 1 << 7, // unless it is conditional
    ROW_CALL = 1 << 8,            // writes lr
    ROW_MAY_SET_FLAGS = 1 << 9,   // as `McInst.sets_flags` says
    ROW_SETS_FLAGS = 1 << 10,
    ROW_SETS_FLAGS_OUTSIDE_IT = 1 << 11, // 16-bit rows only
    ROW_READS_FLAGS = 1 << 12,
    ROW_SETS_FP_FLAGS = 1 << 13, // which include the carry of VADC and VSBC
    ROW_READS_FP_FLAGS = 1 << 14,
    ROW_WRITES_P0 = 1 << 15,
    ROW_READS_P0 = 1 << 16,      // even when it is not predicated
    ROW_CROSSES_LANES = 1 << 17, // a result lane depends on other lanes, or on its position
    ROW_NEVER_MASKED = 1 << 18,  // touches vector registers, but ignores all predication
    ROW_REDUCTION = 1 << 19,
    ROW_WRITES_BACK = 1 << 20,     // its last result is the updated base
    ROW_OPENS_BLOCK = 1 << 21,     // IT, VPST, VPT: its last operand is a `block_mask`
    ROW_SATURATES = 1 << 22,       // may set the sticky Q or QC bit
    ROW_USES_GE = 1 << 23,         // writes the GE bits or, for SEL, reads them
    ROW_UPDATES_SP = 1 << 24,      // with no operand to say so
    ROW_GNU_AS_MISREADS = 1 << 25, // so assembly text must give its bits
};

// How an operand's value becomes the bits of its field. Immediates are always plain values.
typedef enum {
    FIELD_REG,
    FIELD_REG_HALVED,  // an even or odd register, without its lowest bit
    FIELD_REG_ROTATED, // an S register, with its lowest bit on top
    FIELD_REG_TWICE,
    FIELD_SP, // only sp, which the row implies
    FIELD_CORE_LIST,
    FIELD_S_LIST,
    FIELD_D_LIST,
    FIELD_CLEAR_LIST,   // core registers, and perhaps the flags
    FIELD_CLEAR_S_LIST, // S registers, and always p0
    FIELD_UNSIGNED,     // 0 to what the field holds, times the scale
    FIELD_POSITIVE,     // likewise, but not 0
    FIELD_WRAPPED,      // 1 to 32
    FIELD_MINUS_ONE,    // 1 to one more than the field holds
    FIELD_OFFSET,       // a sign and a magnitude, times the scale
    FIELD_OFFSET_12,    // -255 to 4095
    FIELD_MODIFIED,     // a Thumb-2 modified immediate, taken modulo 2^32
    FIELD_HALFWORD,     // 0 to 65535, or half of a symbol's address
    FIELD_SHIFT,        // any `shift_operand`
    FIELD_SAT_SHIFT,    // a `shift_operand`: LSL 0 to 31, or ASR 1 to 31
    FIELD_WIDTH,        // of the bit-field that starts at the operand before
    FIELD_WIDTH_END,    // likewise, stored as its last bit
    FIELD_COND,         // an ArmCond
    FIELD_COND_NOT,     // an ArmCond, stored inverted
    FIELD_VSEL_COND,    // ARM_EQ, ARM_VS, ARM_GE or ARM_GT
    FIELD_VCMP_COND,    // ARM_EQ, ARM_NE, ARM_HS, ARM_HI, ARM_GE, ARM_LT, ARM_GT or ARM_LE
    FIELD_VFCMP_COND,   // those but ARM_HS and ARM_HI
    FIELD_IT_MASK,      // a `block_mask`
    FIELD_VPT_MASK,
    FIELD_SYSTEM_REG,   // the SYSm number
    FIELD_FLOAT,        // the bit pattern of a float that VMOV can make
    FIELD_FRACTION,     // 1 to 32 fraction bits
    FIELD_SATURATE_AT,  // 48 or 64
    FIELD_VMOV_IMM,     // a lane's value
    FIELD_VMVN_IMM,     // the value that is written in assembly, before inversion
    FIELD_VORR_IMM,     // one byte anywhere in a lane
    FIELD_LANE,         // a lane's index
    FIELD_LANE_LEFT,    // 0 to lane bits - 1
    FIELD_LANE_WIDEN,   // 1 to lane bits - 1
    FIELD_LANE_RIGHT,   // 1 to lane bits
    FIELD_LANE_NARROW,  // 1 to half the lane bits
    FIELD_STEP,         // 1, 2, 4 or 8
    FIELD_ROTATION,     // 0, 90, 180 or 270
    FIELD_ODD_ROTATION, // 90 or 270
    // The rest are relative to the PC: labels, symbols and literals.
    FIELD_BRANCH_SHORT,
    FIELD_BRANCH_COND,
    FIELD_BRANCH_LONG,
    FIELD_BRANCH_ZERO,
    FIELD_LOOP_FORWARD,
    FIELD_LOOP_BACK,
    FIELD_LITERAL,
    FIELD_LITERAL_AHEAD,
    FIELD_ADR,
} FieldKind;

enum { NOT_TIED = -1, SCALE_BY_SIZE = 7 };

typedef struct {
    bool is_result;
    uint8_t reg_class;   // RegClass; CLASS_NONE unless it is one register
    uint8_t also;        // a register outside the class that is allowed too: sp, pc or zr
    int8_t tied_to;      // for an input, the result whose register it must have
    uint8_t apart_sizes; // for an input, a bit for each size at which it may overlap no result
    uint8_t field;       // FieldKind
    uint8_t scale;       // log2 of the unit in which the field counts, or SCALE_BY_SIZE
    uint32_t mask;       // the bits of the field
} OperandInfo;

// The element types of a row, and how they are encoded.
typedef struct {
    uint8_t sizes;         // a bit for each legal size. With just one, `McInst.size` is ignored
    uint32_t unsigned_bit; // flipped for `McInst.is_unsigned`, which is ignored if there is none
    uint32_t size_bits[4];
} ElementTypes;

typedef struct {
    char name[24], syntax[40];
    uint32_t bits;  // the first halfword is on top; a 16-bit row has only the lower
    uint32_t flags; // ROW_...
    uint8_t features;
    uint8_t timing; // TimingClass
    uint8_t types;  // see `inst_types`
    uint8_t result_count, operand_count;
    uint8_t operands[INST_MAX_OPERANDS]; // see `inst_operand`
} InstInfo;

extern const InstInfo inst_table[INST_COUNT];

static inline const InstInfo *inst_info(InstKind kind) {
    return &inst_table[kind];
}

// Whether the row has any of `flags`.
static inline bool inst_has(InstKind kind, uint32_t flags) {
    return (inst_table[kind].flags & flags) != 0;
}

static inline bool inst_is_narrow(InstKind kind) {
    return inst_table[kind].bits <= UINT16_MAX;
}

// A tied input is given the class of its result.
OperandInfo inst_operand(InstKind kind, unsigned index);
const ElementTypes *inst_types(InstKind kind);
// `size`, unless the row has only one.
unsigned inst_element_size(InstKind kind, unsigned size);
bool inst_accepts_size(InstKind kind, unsigned size);
// Whether input `index` may overlap no result. Results always differ from each other.
bool inst_input_stays_apart(InstKind kind, unsigned size, unsigned index);
// Whether this very row can encode `value`. See also `inst_reaches_immediate`.
bool inst_accepts_immediate(InstKind kind, unsigned size, unsigned index, int64_t value);

typedef enum { SHIFT_LSL, SHIFT_LSR, SHIFT_ASR, SHIFT_ROR } ShiftKind;

// LSL takes 0 to 31, LSR and ASR 1 to 32, ROR 1 to 31. Zero stands for no shift.
static inline int64_t shift_operand(ShiftKind kind, unsigned amount) {
    return (int64_t)amount << 2 | kind;
}

static inline ShiftKind shift_operand_kind(int64_t shift) {
    return (ShiftKind)(shift & 3);
}

static inline unsigned shift_operand_amount(int64_t shift) {
    return (unsigned)(shift >> 2);
}

// An IT or VPT block of 1 to 4 instructions. Bit i of `elses` is set if the ith is an "else",
// which the first never is.
static inline int64_t block_mask(unsigned length, unsigned elses) {
    return 1U << length | elses;
}

static inline unsigned block_mask_length(int64_t mask) {
    return bit_length((uint64_t)mask) - 1;
}

// Both are handed out by an Object, and neither is ever 0.
typedef uint32_t Label;
typedef uint32_t SymbolId;

typedef enum {
    MC_NONE,
    MC_REG,
    MC_IMM,
    MC_LIST,
    MC_LABEL,
    MC_SYMBOL,
    MC_LITERAL,
    MC_OFFSET, // a PC-relative operand once it is resolved: bytes from `inst_pc_base`
} McOperandKind;

// Which part of an address is meant. PART_TLS_OFFSET is the distance from the thread pointer, and
// PART_TLS_BLOCK_OFFSET, which debuggers use, that from the first thread-local variable.
typedef enum {
    PART_WHOLE,
    PART_LOWER16,
    PART_UPPER16,
    PART_TLS_OFFSET,
    PART_TLS_BLOCK_OFFSET
} AddressPart;

typedef struct {
    uint8_t kind; // McOperandKind
    uint8_t part; // AddressPart
    union {
        Reg reg;
        Label label;
        SymbolId symbol;
        uint32_t literal_size;
    };
    union {
        int64_t value;        // an immediate, an offset, or the addend of a symbol or label
        uint64_t units;       // of a register list, as `reg_units` gives them
        const uint8_t *bytes; // of a literal; they must last until the function is finished
    };
} McOperand;

static inline McOperand mc_reg(Reg reg) {
    return (McOperand){.kind = MC_REG, .reg = reg};
}

static inline McOperand mc_imm(int64_t value) {
    return (McOperand){.kind = MC_IMM, .value = value};
}

static inline McOperand mc_list(uint64_t units) {
    return (McOperand){.kind = MC_LIST, .units = units};
}

// To jump to a label's address through a register, set `value` to 1 for the Thumb bit.
static inline McOperand mc_label(Label label) {
    return (McOperand){.kind = MC_LABEL, .label = label};
}

static inline McOperand mc_symbol(SymbolId symbol, int64_t addend, AddressPart part) {
    return (McOperand){.kind = MC_SYMBOL, .part = (uint8_t)part, .symbol = symbol, .value = addend};
}

// `size` is 4, 8 or 16.
static inline McOperand mc_literal(const uint8_t *bytes, uint32_t size) {
    return (McOperand){.kind = MC_LITERAL, .literal_size = size, .bytes = bytes};
}

static inline McOperand mc_offset(int64_t offset) {
    return (McOperand){.kind = MC_OFFSET, .value = offset};
}

typedef enum { VPT_NONE, VPT_THEN, VPT_ELSE } VptSlot;

typedef struct {
    InstKind kind;
    uint8_t cond; // ArmCond: that of INST_B_COND, or else of its slot in an IT block
    uint8_t vpt;  // VptSlot
    uint8_t size; // log2 of the bytes in the type suffix: 2 for vldrb.u32 and for vmovnb.i32
    bool is_unsigned;
    bool sets_flags;
    bool flags_dead; // nothing reads the flags as they are after it, so it is free to set them
    McOperand operands[INST_MAX_OPERANDS];
} McInst;

static inline McOperand *last_operand_of(McInst *inst) {
    return &inst->operands[inst_info(inst->kind)->operand_count - 1];
}

// Whether it is a branch or a call, or loads pc.
bool inst_changes_flow(const McInst *inst);
