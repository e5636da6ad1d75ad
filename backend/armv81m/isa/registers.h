// The machine's registers, their classes, and the condition codes.
#pragma once

#include "backend/armv81m/machine.h"
#include "cc/ir/type.h"

// Numbers from REG_FIRST_VIRTUAL up are free for virtual registers; nothing here accepts them.
typedef uint32_t Reg;

enum {
    REG_NONE,
    REG_R0,
    REG_R1,
    REG_R2,
    REG_R3,
    REG_R4,
    REG_R5,
    REG_R6,
    REG_R7,
    REG_R8,
    REG_R9,
    REG_R10,
    REG_R11,
    REG_R12,
    REG_SP,
    REG_LR,
    REG_PC,
    REG_S0,
    REG_D0 = REG_S0 + 32,
    REG_Q0 = REG_D0 + 16,
    REG_QQ0 = REG_Q0 + 8,    // REG_QQ0 + n is q<n> with the next
    REG_QQQQ0 = REG_QQ0 + 7, // REG_QQQQ0 + n is q<n> with the next three
    REG_P0 = REG_QQQQ0 + 5,
    REG_FLAGS,
    REG_FP_FLAGS,
    REG_ZR, // reads as zero, in the few operands that allow it
    REG_COUNT,
    REG_FIRST_VIRTUAL = 128,
};

// A unit is a piece of storage. Two registers overlap when they share one.
enum { UNIT_R0 = 0, UNIT_S0 = 16, UNIT_P0 = 48, UNIT_FLAGS, UNIT_FP_FLAGS, UNIT_COUNT };

// One bit for each unit; none for REG_NONE and REG_ZR.
uint64_t reg_units(Reg reg);
const char *reg_name(Reg reg);
// The position within its own bank: 13 for sp, 3 for s3, d3, q3 or the pair that starts at q3.
unsigned reg_number(Reg reg);

static inline bool reg_is_core(Reg reg) {
    return reg >= REG_R0 && reg <= REG_PC;
}

static inline bool reg_is_low(Reg reg) {
    return reg >= REG_R0 && reg <= REG_R7;
}

typedef enum RegClass {
    CLASS_NONE,
    CLASS_GPR_SP, // CLASS_GPR and sp, for bases
    CLASS_GPR,    // r0-r12 and lr
    CLASS_LOW,    // r0-r7
    CLASS_EVEN,   // r0, r2 ... r12 and lr
    CLASS_ODD,    // r1, r3 ... r11
    CLASS_LOW_EVEN,
    CLASS_LOW_ODD,
    CLASS_LR,
    CLASS_S,
    CLASS_D,
    CLASS_Q,
    CLASS_QQ,
    CLASS_QQQQ,
    CLASS_PRED,
    CLASS_COUNT,
} RegClass;

// The members of a class are `first + i` for each bit i of `members`, in every hardware mode.
typedef struct {
    char name[12];
    uint8_t first;
    uint32_t members;
} RegClassInfo;

extern const RegClassInfo reg_classes[CLASS_COUNT];

static inline bool class_contains(RegClass reg_class, Reg reg) {
    uint32_t index = reg - reg_classes[reg_class].first;
    return index < 32 && (reg_classes[reg_class].members >> index & 1);
}

static inline bool class_is_core(RegClass reg_class) {
    return reg_classes[reg_class].first == REG_R0;
}

static inline const char *class_name(RegClass reg_class) {
    return reg_classes[reg_class].name;
}

// The class of the registers that are in both; CLASS_NONE if there are none.
RegClass class_intersect(RegClass a, RegClass b);
// The largest allocatable class that holds `reg`; CLASS_GPR_SP for sp; else CLASS_NONE.
RegClass class_of_reg(Reg reg);

// The `index`th register of `part_class`, which is CLASS_S, CLASS_D or CLASS_Q, within `whole`.
Reg reg_part(Reg whole, RegClass part_class, unsigned index);

// What a class is like in one hardware mode. All zero if the mode lacks it.
typedef struct {
    uint8_t size, spill_size, spill_alignment; // in bytes
} ClassLayout;

ClassLayout class_layout(const Machine *machine, RegClass reg_class);
// Where the mode computes with `type`: floats that it has no arithmetic for stay in core
// registers. CLASS_NONE if no one register will do.
RegClass class_for_type(const Machine *machine, Type type);

// ARM_AL is zero, so that a zeroed instruction is unconditional. The rest are their encoding + 1.
typedef enum ArmCond {
    ARM_AL,
    ARM_EQ,
    ARM_NE,
    ARM_HS,
    ARM_LO,
    ARM_MI,
    ARM_PL,
    ARM_VS,
    ARM_VC,
    ARM_HI,
    ARM_LS,
    ARM_GE,
    ARM_LT,
    ARM_GT,
    ARM_LE,
} ArmCond;

// Holds exactly when `cond`, which is not ARM_AL, does not.
ArmCond arm_cond_invert(ArmCond cond);
// Empty for ARM_AL.
const char *arm_cond_name(ArmCond cond);
