// Layout picks the shortest form that means the same, and refuses what the architecture forbids.
#include <string.h>

#include "backend/armv81m/isa/encode.h"
#include "backend/armv81m/isa/print.h"
#include "tests/unit/check.h"

// A size of 0 expects a refusal.
static void expect_choice(McInst inst, unsigned size, const char *text, int line) {
    uint32_t bits;
    Buffer out = {0};
    unsigned chosen = inst_choose_encoding(&inst, false, &bits);
    if (chosen)
        inst_print(&out, &inst, false, (SymbolNamer){0});
    expect_at(chosen == size && strcmp(buffer_string(&out), text) == 0, __FILE__, line, text);
    buffer_free(&out);
}

#define CHOOSES(size, text, ...) expect_choice((McInst){__VA_ARGS__}, size, text, __LINE__)
#define REFUSES(...) expect_choice((McInst){__VA_ARGS__}, 0, "", __LINE__)
#define R(n) mc_reg(REG_R0 + (n))
#define Q(n) mc_reg(REG_Q0 + (n))

static void check_flags(void) {
    CHOOSES(4, "add r0, r1, #1", INST_ADD_IMM, .operands = {R(0), R(1), mc_imm(1)});
    CHOOSES(2, "adds r0, r1, #1", INST_ADD_IMM, .flags_dead = true,
            .operands = {R(0), R(1), mc_imm(1)});
    CHOOSES(2, "addeq r0, r1, #1", INST_ADD_IMM, .cond = ARM_EQ,
            .operands = {R(0), R(1), mc_imm(1)});
    CHOOSES(4, "addseq r0, r1, #1", INST_ADD_IMM, .cond = ARM_EQ, .sets_flags = true,
            .operands = {R(0), R(1), mc_imm(1)});
    CHOOSES(2, "add r0, r8", INST_ADD_REG, .operands = {R(0), R(8), R(0)});
    CHOOSES(2, "muls r0, r1, r0", INST_MUL, .flags_dead = true, .operands = {R(0), R(0), R(1)});
}

static void check_twins(void) {
    CHOOSES(2, "subs r0, #200", INST_ADD_IMM, .sets_flags = true,
            .operands = {R(0), R(0), mc_imm(-200)});
    CHOOSES(4, "subw r0, r1, #4095", INST_ADD_IMM, .operands = {R(0), R(1), mc_imm(-4095)});
    CHOOSES(2, "sub sp, #16", INST_ADD_IMM, .operands = {R(13), R(13), mc_imm(-16)});
    CHOOSES(4, "cmn r0, #5", INST_CMP_IMM, .operands = {R(0), mc_imm(-5)});
    CHOOSES(4, "sbc r0, r0, #4", INST_ADC_IMM, .operands = {R(0), R(0), mc_imm(-5)});
    CHOOSES(4, "bic r0, r0, #7", INST_AND_IMM, .operands = {R(0), R(0), mc_imm(-8)});
    CHOOSES(2, "uxth r0, r1", INST_AND_IMM, .operands = {R(0), R(1), mc_imm(0xffff)});
    CHOOSES(4, "ands r0, r1, #255", INST_AND_IMM, .sets_flags = true,
            .operands = {R(0), R(1), mc_imm(255)});
    CHOOSES(4, "mvn r0, #4", INST_MOV_IMM, .operands = {R(0), mc_imm(-5)});
    CHOOSES(4, "movw r0, #4097", INST_MOV_IMM, .operands = {R(0), mc_imm(4097)});
    CHOOSES(2, "subs r0, r2, r1", INST_RSB_REG, .flags_dead = true, .operands = {R(0), R(1), R(2)});
    CHOOSES(4, "str r8, [sp, #-4]!", INST_PUSH, .operands = {mc_list(reg_units(REG_R8))});
    CHOOSES(4, "ldr lr, [sp], #4", INST_POP, .operands = {mc_list(reg_units(REG_LR))});
    EXPECT(inst_reaches_immediate(INST_ADD_IMM, 4095, false));
    EXPECT(!inst_reaches_immediate(INST_ADD_IMM, 4095, true));
    EXPECT(!inst_reaches_immediate(INST_AND_IMM, -8, true));
    EXPECT(!inst_accepts_immediate(INST_ADD_IMM, 0, 2, 4095));
}

static void check_refusals(void) {
    REFUSES(INST_SUB_IMM, .operands = {R(13), R(7), mc_imm(8)});
    REFUSES(INST_LDR_IMM, .operands = {R(0), R(1), mc_imm(-256)});
    CHOOSES(4, "ldr r0, [r1, #-255]", INST_LDR_IMM, .operands = {R(0), R(1), mc_imm(-255)});
    REFUSES(INST_MUL, .operands = {R(0), R(13), R(1)});
    REFUSES(INST_UMULL, .operands = {R(0), R(0), R(1), R(2)});
    REFUSES(INST_LDR_POST, .operands = {R(0), R(0), R(0), mc_imm(4)});
    REFUSES(INST_STR_POST, .operands = {R(0), R(0), R(0), mc_imm(4)});
    REFUSES(INST_LSLL_REG, .operands = {R(0), R(1), R(0), R(1), R(1)});
    REFUSES(INST_VREV64, .operands = {Q(0), Q(0)});
    REFUSES(INST_VCMLA_F, .size = 2, .operands = {Q(0), Q(0), Q(0), Q(1), mc_imm(0)});
    REFUSES(INST_VLDR_BASES_PRE, .size = 2, .operands = {Q(0), Q(0), Q(0), mc_imm(4)});
    REFUSES(INST_VADDV, .operands = {R(1), Q(0)});
    REFUSES(INST_VLDRB_IMM, .size = 1, .operands = {Q(0), R(8), mc_imm(0)});
    REFUSES(INST_VADD, .cond = ARM_EQ, .operands = {Q(0), Q(0), Q(0)});
    REFUSES(INST_VABS_S, .cond = ARM_EQ, .size = 1, .operands = {mc_reg(REG_S0), mc_reg(REG_S0)});
    CHOOSES(4, "vmullb.s16 q0, q0, q1", INST_VMULLB, .size = 1, .operands = {Q(0), Q(0), Q(1)});
    EXPECT(inst_input_stays_apart(INST_VMULLB, 2, 1) && !inst_input_stays_apart(INST_VMULLB, 1, 1));
}

static void check_classes_are_closed(void) {
    for (RegClass a = CLASS_NONE; a < CLASS_COUNT; a++)
        for (RegClass b = CLASS_NONE; b < CLASS_COUNT; b++)
            for (Reg reg = REG_NONE; reg < REG_COUNT; reg++)
                EXPECT(class_contains(class_intersect(a, b), reg) ==
                       (class_contains(a, reg) && class_contains(b, reg)));
}

int main(void) {
    check_flags();
    check_twins();
    check_refusals();
    check_classes_are_closed();
    return 0;
}
