// The register file and its classes. A class is defined once; the hardware mode decides only
// whether it exists and which types it holds.
#include "backend/armv81m/isa/registers.h"

// clang-format off
static const char reg_names[REG_COUNT][9] = {
    "none",
    "r0", "r1", "r2", "r3", "r4", "r5", "r6", "r7",
    "r8", "r9", "r10", "r11", "r12", "sp", "lr", "pc",
    "s0", "s1", "s2", "s3", "s4", "s5", "s6", "s7",
    "s8", "s9", "s10", "s11", "s12", "s13", "s14", "s15",
    "s16", "s17", "s18", "s19", "s20", "s21", "s22", "s23",
    "s24", "s25", "s26", "s27", "s28", "s29", "s30", "s31",
    "d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7",
    "d8", "d9", "d10", "d11", "d12", "d13", "d14", "d15",
    "q0", "q1", "q2", "q3", "q4", "q5", "q6", "q7",
    "q0_q1", "q1_q2", "q2_q3", "q3_q4", "q4_q5", "q5_q6", "q6_q7",
    "q0_q3", "q1_q4", "q2_q5", "q3_q6", "q4_q7",
    "p0", "flags", "fp_flags", "zr",
};

const RegClassInfo reg_classes[CLASS_COUNT] = {
    [CLASS_NONE]     = {"none",     REG_NONE,  0},
    [CLASS_GPR_SP]   = {"gpr_sp",   REG_R0,    0x7fff},
    [CLASS_GPR]      = {"gpr",      REG_R0,    0x5fff},
    [CLASS_LOW]      = {"low",      REG_R0,    0x00ff},
    [CLASS_EVEN]     = {"even",     REG_R0,    0x5555},
    [CLASS_ODD]      = {"odd",      REG_R0,    0x0aaa},
    [CLASS_LOW_EVEN] = {"low_even", REG_R0,    0x0055},
    [CLASS_LOW_ODD]  = {"low_odd",  REG_R0,    0x00aa},
    [CLASS_LR]       = {"lr",       REG_R0,    0x4000},
    [CLASS_S]        = {"s",        REG_S0,    0xffffffff},
    [CLASS_D]        = {"d",        REG_D0,    0xffff},
    [CLASS_Q]        = {"q",        REG_Q0,    0xff},
    [CLASS_QQ]       = {"qq",       REG_QQ0,   0x7f},
    [CLASS_QQQQ]     = {"qqqq",     REG_QQQQ0, 0x1f},
    [CLASS_PRED]     = {"pred",     REG_P0,    1},
};
// clang-format on

uint64_t reg_units(Reg reg) {
    CHECK(reg < REG_COUNT);
    if (reg == REG_NONE || reg == REG_ZR)
        return 0;
    if (reg < REG_D0)
        return (uint64_t)1 << (reg - REG_R0);
    if (reg < REG_Q0)
        return low_bits(2) << (UNIT_S0 + 2 * (reg - REG_D0));
    if (reg >= REG_P0)
        return (uint64_t)1 << (UNIT_P0 + reg - REG_P0);
    unsigned words = reg < REG_QQ0 ? 4 : reg < REG_QQQQ0 ? 8 : 16;
    return low_bits(words) << (UNIT_S0 + 4 * reg_number(reg));
}

const char *reg_name(Reg reg) {
    CHECK(reg < REG_COUNT);
    return reg_names[reg];
}

unsigned reg_number(Reg reg) {
    if (reg < REG_S0)
        return reg - REG_R0;
    if (reg < REG_D0)
        return reg - REG_S0;
    if (reg < REG_Q0)
        return reg - REG_D0;
    if (reg < REG_QQ0)
        return reg - REG_Q0;
    if (reg < REG_QQQQ0)
        return reg - REG_QQ0;
    if (reg < REG_P0)
        return reg - REG_QQQQ0;
    return reg == REG_ZR ? 15 : 0;
}

RegClass class_intersect(RegClass a, RegClass b) {
    if (a == b)
        return a;
    if (!class_is_core(a) || !class_is_core(b))
        return CLASS_NONE;
    uint32_t members = reg_classes[a].members & reg_classes[b].members;
    for (RegClass both = CLASS_NONE; both < CLASS_COUNT; both++)
        if (class_is_core(both) && reg_classes[both].members == members)
            return both;
    CHECK(members == 0);
    return CLASS_NONE;
}

RegClass class_of_reg(Reg reg) {
    if (reg == REG_SP)
        return CLASS_GPR_SP;
    for (RegClass reg_class = CLASS_GPR; reg_class < CLASS_COUNT; reg_class++)
        if (class_contains(reg_class, reg))
            return reg_class;
    return CLASS_NONE;
}

static ClassLayout layout_with(const Machine *machine, unsigned features, ClassLayout layout) {
    return machine_has(machine, features) ? layout : (ClassLayout){0};
}

// Spills need only word alignment to work, but the bus moves an aligned doubleword at a time.
ClassLayout class_layout(const Machine *machine, RegClass reg_class) {
    switch (reg_class) {
    case CLASS_NONE: return (ClassLayout){0};
    case CLASS_S: return layout_with(machine, FEATURE_FP_REGS, (ClassLayout){4, 4, 4});
    case CLASS_D: return layout_with(machine, FEATURE_FP_REGS, (ClassLayout){8, 8, 8});
    case CLASS_Q: return layout_with(machine, FEATURE_MVE, (ClassLayout){16, 16, 8});
    case CLASS_QQ: return layout_with(machine, FEATURE_MVE, (ClassLayout){32, 32, 8});
    case CLASS_QQQQ: return layout_with(machine, FEATURE_MVE, (ClassLayout){64, 64, 8});
    case CLASS_PRED: return layout_with(machine, FEATURE_MVE, (ClassLayout){2, 4, 4});
    default: return (ClassLayout){4, 4, 4};
    }
}

// Whether values of `type` can live in the class, even if the mode can only move them.
static bool class_holds_type(const Machine *machine, RegClass reg_class, Type type) {
    unsigned size = class_layout(machine, reg_class).size;
    if (size == 0 || type == TYPE_VOID)
        return false;
    if (reg_class == CLASS_PRED || type_is_mask(type))
        return reg_class == CLASS_PRED && type_is_mask(type) && type_lanes(type) <= 16;
    if (type_is_vector(type))
        return size >= 16 && type_bytes(type) == size;
    return size == 4 ? type_bytes(type) <= 4 : type_bytes(type) == size;
}

RegClass class_for_type(const Machine *machine, Type type) {
    if (type == TYPE_F64)
        return machine_has(machine, FEATURE_FP_DOUBLE) ? CLASS_D : CLASS_NONE;
    if ((type == TYPE_F16 || type == TYPE_F32) && machine_has(machine, FEATURE_FP))
        return CLASS_S;
    static const RegClass homes[] = {CLASS_GPR, CLASS_Q, CLASS_PRED, CLASS_QQ, CLASS_QQQQ};
    for (size_t i = 0; i < COUNT_OF(homes); i++)
        if (class_holds_type(machine, homes[i], type))
            return homes[i];
    return CLASS_NONE;
}

ArmCond arm_cond_invert(ArmCond cond) {
    CHECK(cond != ARM_AL);
    return (ArmCond)(((cond - 1) ^ 1) + 1);
}

const char *arm_cond_name(ArmCond cond) {
    static const char names[][3] = {"",   "eq", "ne", "hs", "lo", "mi", "pl", "vs",
                                    "vc", "hi", "ls", "ge", "lt", "gt", "le"};
    return names[cond];
}

Reg reg_part(Reg whole, RegClass part_class, unsigned index) {
    unsigned words = part_class == CLASS_S ? 1 : part_class == CLASS_D ? 2 : 4;
    unsigned first_word = trailing_zeros(reg_units(whole)) - UNIT_S0;
    return reg_classes[part_class].first + first_word / words + index;
}
