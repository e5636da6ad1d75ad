// Expands the instruction table, and answers questions about its rows.
#include "backend/armv81m/isa/inst.h"
#include "backend/armv81m/isa/timing.h"

enum {
#define TYPES(name, ...) TYPES_##name,
#include "backend/armv81m/isa/types.def"
#undef TYPES
};

enum { NO = 1 }; // no size is ever encoded in bit 0
#define SIZE_IF(bits, size) ((bits) != NO ? 1 << (size) : 0)

static const ElementTypes element_types[] = {
#define TYPES(name, u, b, h, w, d)                                                                 \
    {SIZE_IF(b, 0) | SIZE_IF(h, 1) | SIZE_IF(w, 2) | SIZE_IF(d, 3), u, {b, h, w, d}},
#include "backend/armv81m/isa/types.def"
#undef TYPES
};

#define OUT(name, class, also, field, mask)                                                        \
    OPERAND(name, true, CLASS_##class, REG_##also, NOT_TIED, 0, FIELD_##field, 0, mask)
#define IN(name, class, also, field, mask)                                                         \
    OPERAND(name, false, CLASS_##class, REG_##also, NOT_TIED, 0, FIELD_##field, 0, mask)
#define APART(name, class, sizes, mask)                                                            \
    OPERAND(name, false, CLASS_##class, REG_NONE, NOT_TIED, sizes, FIELD_REG, 0, mask)
#define TIED(name, result) OPERAND(name, false, CLASS_NONE, REG_NONE, result, 0, FIELD_REG, 0, 0)
#define LIST(name, field, mask)                                                                    \
    OPERAND(name, true, CLASS_NONE, REG_NONE, NOT_TIED, 0, FIELD_##field, 0, mask)
#define VALUE(name, field, mask, scale)                                                            \
    OPERAND(name, false, CLASS_NONE, REG_NONE, NOT_TIED, 0, FIELD_##field, scale, mask)

enum {
    OPERAND_NO_OPERANDS,
#define OPERAND(name, ...) OPERAND_##name,
#include "backend/armv81m/isa/operands.def"
#undef OPERAND
};

enum {
    IS_RESULT_NO_OPERANDS = 0,
#define OPERAND(name, is_result, ...) IS_RESULT_##name = (is_result),
#include "backend/armv81m/isa/operands.def"
#undef OPERAND
};

static const OperandInfo operand_infos[] = {
    {0},
#define OPERAND(name, ...) {__VA_ARGS__},
#include "backend/armv81m/isa/operands.def"
#undef OPERAND
};

// The feature column.
enum {
    NEEDS_BASE = 0,
    NEEDS_DSP = FEATURE_DSP,
    NEEDS_REGS = FEATURE_FP_REGS,
    NEEDS_FP = FEATURE_FP,
    NEEDS_DP = FEATURE_FP_DOUBLE,
    NEEDS_MVE = FEATURE_MVE,
    NEEDS_MVEF = FEATURE_MVE_FLOAT,
};

// The flags column.
enum {
    COMM = ROW_COMMUTES,
    IT = ROW_IT_PREDICABLE,
    VPT = ROW_VPT_PREDICABLE,
    LOAD = ROW_LOADS,
    STORE = ROW_STORES,
    EFFECTS = ROW_SIDE_EFFECTS,
    BRANCH = ROW_BRANCH,
    JUMP = ROW_BRANCH | ROW_NO_FALL_THROUGH,
    CALL = ROW_CALL,
    S = ROW_MAY_SET_FLAGS,
    S16 = ROW_SETS_FLAGS_OUTSIDE_IT,
    NZCV = ROW_SETS_FLAGS,
    USES_NZCV = ROW_READS_FLAGS,
    FP_NZCV = ROW_SETS_FP_FLAGS,
    USES_FP_NZCV = ROW_READS_FP_FLAGS,
    P0 = ROW_WRITES_P0,
    USES_P0 = ROW_READS_P0,
    CROSS = ROW_CROSSES_LANES,
    UNMASKED = ROW_NEVER_MASKED,
    REDUCE = ROW_REDUCTION | ROW_VPT_PREDICABLE,
    WB = ROW_WRITES_BACK,
    BLOCK = ROW_OPENS_BLOCK,
    SAT = ROW_SATURATES,
    GE = ROW_USES_GE,
    SP = ROW_UPDATES_SP,
    RAW = ROW_GNU_AS_MISREADS,
};

// A row's operands are padded to six, and then counted.
#define GIVEN(name) (OPERAND_##name != OPERAND_NO_OPERANDS)
#define SIX_OPERANDS(a, b, c, d, e, f, ...)                                                        \
    IS_RESULT_##a + IS_RESULT_##b + IS_RESULT_##c,                                                 \
        GIVEN(a) + GIVEN(b) + GIVEN(c) + GIVEN(d) + GIVEN(e) + GIVEN(f), {                         \
        OPERAND_##a, OPERAND_##b, OPERAND_##c, OPERAND_##d, OPERAND_##e, OPERAND_##f               \
    }
#define OPERANDS(...)                                                                              \
    SIX_OPERANDS(__VA_ARGS__, NO_OPERANDS, NO_OPERANDS, NO_OPERANDS, NO_OPERANDS, NO_OPERANDS, 0)

const InstInfo inst_table[INST_COUNT] = {
    {.name = "NONE"},
#define INST(name, syntax, bits, types, feature, timing, flags, ...)                               \
    {#name,           syntax,          bits,          flags,                                       \
     NEEDS_##feature, TIMING_##timing, TYPES_##types, OPERANDS(__VA_ARGS__)},
#include "backend/armv81m/isa/insts.def"
#undef INST
};

OperandInfo inst_operand(InstKind kind, unsigned index) {
    const InstInfo *info = inst_info(kind);
    CHECK(index < info->operand_count);
    OperandInfo operand = operand_infos[info->operands[index]];
    if (operand.tied_to != NOT_TIED) {
        const OperandInfo *result = &operand_infos[info->operands[operand.tied_to]];
        operand.reg_class = result->reg_class;
        operand.also = result->also;
    }
    return operand;
}

const ElementTypes *inst_types(InstKind kind) {
    return &element_types[inst_info(kind)->types];
}

unsigned inst_element_size(InstKind kind, unsigned size) {
    unsigned sizes = inst_types(kind)->sizes;
    return is_power_of_two(sizes) ? trailing_zeros(sizes) : size;
}

bool inst_accepts_size(InstKind kind, unsigned size) {
    size = inst_element_size(kind, size);
    return size < 4 && (inst_types(kind)->sizes >> size & 1);
}

bool inst_input_stays_apart(InstKind kind, unsigned size, unsigned index) {
    return inst_operand(kind, index).apart_sizes >> inst_element_size(kind, size) & 1;
}

bool inst_changes_flow(const McInst *inst) {
    const McOperand *first = &inst->operands[0];
    if (inst_has(inst->kind, ROW_BRANCH | ROW_CALL))
        return true;
    if (inst_info(inst->kind)->result_count == 0)
        return false;
    return first->kind == MC_LIST ? first->units & reg_units(REG_PC) : first->reg == REG_PC;
}
