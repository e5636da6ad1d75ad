// Layout keeps every branch, jump table and literal load right, at every distance.
// This makes functions whose blocks run in a random order and fold their literals into a checksum.
// QEMU must find the checksums as predicted, and GNU as must make the same image from the text.
// DEFINE: %{places} = -Ttext=0x21000000 --section-start=.vectors=0
// DEFINE: %{link} = arm-none-eabi-ld --fatal-warnings -e start %{places}
// RUN: %{program} elf > %t.o && %{link} %t.o -o %t.elf
// RUN: qemu-system-arm -M mps3-an547 -nographic -semihosting -kernel %t.elf < /dev/null
// RUN: %{program} text | arm-none-eabi-as --fatal-warnings -o %t.s.o && %{link} %t.s.o -o %t.s.elf
// RUN: arm-none-eabi-objcopy -O binary -j .text %t.elf %t.bin
// RUN: arm-none-eabi-objcopy -O binary -j .text %t.s.elf %t.s.bin
// RUN: cmp %t.bin %t.s.bin
#include <string.h>

#include "backend/armv81m/emit/code.h"
#include "tests/unit/check.h"

enum { FUNCTIONS = 60, MAX_BLOCKS = 64, SUM = REG_R0, STACK_TOP = 0x20010000 };
enum { SYS_EXIT = 0x18, EXIT_SUCCEEDED = 0x20026, EXIT_FAILED = 0x20023, SEMIHOSTING = 0xab };

typedef struct {
    uint64_t seed;
    Arena scratch;
    Object *object;
    SectionId text;
    Code *code;
    uint32_t filler; // the most instructions in a run
    uint32_t added;  // to the sum, by the block that is being written
} Maker;

#define EMIT(maker, ...) code_inst((maker)->code, &(McInst){__VA_ARGS__}, 0)

static uint32_t below(Maker *maker, uint32_t limit) {
    maker->seed = maker->seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(maker->seed >> 32) % limit;
}

static McOperand any_temporary(Maker *maker) {
    return mc_reg(below(maker, 3) ? REG_R1 : REG_R12);
}

static void add_to_sum(Maker *maker, McOperand reg) {
    EMIT(maker, INST_ADD_REG, .operands = {mc_reg(SUM), mc_reg(SUM), reg});
}

static void add_filler(Maker *maker, uint32_t most) {
    for (uint32_t count = below(maker, most + 1); count > 0; count--) {
        EMIT(maker, INST_ADD_IMM, .flags_dead = below(maker, 2),
             .operands = {mc_reg(SUM), mc_reg(SUM), mc_imm(1)});
        maker->added++;
    }
}

static void add_literal(Maker *maker) {
    uint32_t low = below(maker, 2) ? below(maker, 4) : below(maker, UINT32_MAX);
    uint32_t high = below(maker, 1000);
    McOperand pair = mc_imm((int64_t)((uint64_t)high << 32 | low)), reg = any_temporary(maker);
    uint8_t *bytes = arena_alloc(&maker->scratch, 16);
    switch (below(maker, 12)) {
    case 0:
        EMIT(maker, INST_VLDR_LIT_S, .operands = {mc_reg(REG_S0), mc_imm(low)});
        EMIT(maker, INST_VMOV_R_S, .operands = {reg, mc_reg(REG_S0)});
        break;
    case 1:
        EMIT(maker, INST_VLDR_LIT_D, .operands = {mc_reg(REG_D0), pair});
        EMIT(maker, INST_VMOV_R_S, .operands = {reg, mc_reg(REG_S0 + 1)});
        low = high;
        break;
    case 2:
        EMIT(maker, INST_LDRD_LIT, .operands = {reg, mc_reg(REG_R2), pair});
        add_to_sum(maker, mc_reg(REG_R2));
        maker->added += high;
        break;
    case 3:
        bytes[12] = (uint8_t)(low = below(maker, 256));
        EMIT(maker, INST_ADR, .operands = {reg, mc_literal(bytes, 16)});
        EMIT(maker, INST_LDR_IMM, .operands = {reg, reg, mc_imm(12)});
        break;
    case 4:
        EMIT(maker, INST_CMP_REG, .operands = {mc_reg(SUM), mc_reg(SUM)});
        EMIT(maker, INST_IT, .operands = {mc_imm(ARM_EQ), mc_imm(block_mask(2, 2))});
        EMIT(maker, INST_LDR_LIT, .cond = ARM_EQ, .operands = {reg, mc_imm(low)});
        EMIT(maker, INST_LDR_LIT, .cond = ARM_NE, .operands = {reg, mc_imm(high)});
        break;
    default: EMIT(maker, INST_LDR_LIT, .operands = {reg, mc_imm(low)});
    }
    add_to_sum(maker, reg);
    maker->added += low;
}

static void add_loop(Maker *maker) {
    Label head = object_new_label(maker->object), exit = object_new_label(maker->object);
    McOperand lr = mc_reg(REG_LR);
    uint32_t before = maker->added;
    EMIT(maker, INST_MOV_IMM, .flags_dead = true, .operands = {mc_reg(REG_R3), mc_imm(2)});
    code_begin_span(maker->code);
    EMIT(maker, INST_WLS, .operands = {lr, mc_reg(REG_R3), mc_label(exit)});
    code_align_loop(maker->code);
    code_label(maker->code, head);
    add_literal(maker);
    add_filler(maker, MIN(maker->filler, 600));
    EMIT(maker, INST_LE, .operands = {lr, lr, mc_label(head)});
    code_end_span(maker->code);
    code_label(maker->code, exit);
    maker->added += maker->added - before;
}

static void add_table_jump(Maker *maker, const Label *blocks, uint32_t count, Label target) {
    Label targets[9];
    uint32_t length = 1 + below(maker, COUNT_OF(targets)), chosen = below(maker, length);
    for (uint32_t i = 0; i < length; i++)
        targets[i] = i == chosen ? target : blocks[below(maker, count)];
    EMIT(maker, INST_MOV_IMM, .operands = {mc_reg(REG_R1), mc_imm(chosen)});
    code_jump_table(maker->code, REG_R1, targets, length);
}

// The conditional kinds first pass a branch to `wrong`, which must not be taken.
static void add_jump(Maker *maker, const Label *blocks, uint32_t count, Label target) {
    McOperand reg = any_temporary(maker), to = mc_label(target);
    McOperand wrong = mc_label(blocks[below(maker, count)]);
    switch (below(maker, 5)) {
    case 0: EMIT(maker, INST_B, .operands = {to}); return;
    case 1: add_table_jump(maker, blocks, count, target); return;
    case 2:
        to.value = 1;
        EMIT(maker, INST_LDR_LIT, .operands = {reg, to});
        EMIT(maker, INST_BX, .operands = {reg});
        return;
    case 3:
        EMIT(maker, INST_CMP_REG, .operands = {mc_reg(SUM), mc_reg(SUM)});
        EMIT(maker, INST_B_COND, .cond = ARM_LT, .operands = {wrong});
        EMIT(maker, INST_B_COND, .cond = ARM_GE, .operands = {to});
        break;
    default:
        EMIT(maker, INST_MOV_IMM, .operands = {reg, mc_imm(0)});
        EMIT(maker, INST_CBNZ, .operands = {reg, wrong});
        EMIT(maker, INST_CBZ, .operands = {reg, to});
    }
    EMIT(maker, INST_UDF, .operands = {mc_imm(0)});
}

static void finish_function(Maker *maker) {
    uint32_t tag;
    EXPECT(code_finish(maker->code, &tag));
    arena_reset(&maker->scratch);
}

// Each block triples the sum and adds to it, so their order matters. Returns the result.
static uint32_t add_function(Maker *maker, SymbolId symbol, uint32_t count) {
    Label blocks[MAX_BLOCKS];
    uint32_t next[MAX_BLOCKS] = {0}, added[MAX_BLOCKS];
    for (uint32_t i = 0; i < count; i++) { // one cycle through them all
        uint32_t other = i ? below(maker, i) : 0;
        blocks[i] = object_new_label(maker->object);
        next[i] = next[other];
        next[other] = i;
    }
    maker->code = code_begin(maker->object, &maker->scratch, maker->text, symbol, 2);
    EMIT(maker, INST_PUSH, .operands = {mc_list(reg_units(REG_LR))});
    EMIT(maker, INST_MOV_IMM, .operands = {mc_reg(SUM), mc_imm(0)});
    for (uint32_t i = 0; i < count; i++) {
        if (below(maker, 3) == 0)
            code_align_loop(maker->code);
        code_label(maker->code, blocks[i]);
        EMIT(maker, INST_ADD_SHIFT,
             .operands = {mc_reg(SUM), mc_reg(SUM), mc_reg(SUM),
                          mc_imm(shift_operand(SHIFT_LSL, 1))});
        maker->added = 0;
        for (uint32_t steps = below(maker, 16) ? below(maker, 4) : 400; steps > 0; steps--) {
            if (below(maker, 8) == 0)
                add_loop(maker);
            add_literal(maker);
            add_filler(maker, steps > 4 ? 1 : maker->filler);
        }
        added[i] = maker->added;
        if (next[i] == 0)
            EMIT(maker, INST_POP, .operands = {mc_list(reg_units(REG_PC))});
        else if (next[i] != i + 1 || below(maker, 2))
            add_jump(maker, blocks, count, blocks[next[i]]);
    }
    finish_function(maker);
    uint32_t sum = added[0];
    for (uint32_t i = next[0]; i != 0; i = next[i])
        sum = 3 * sum + added[i];
    return sum;
}

static void add_exit(Maker *maker, uint32_t reason) {
    EMIT(maker, INST_MOV_IMM, .operands = {mc_reg(REG_R0), mc_imm(SYS_EXIT)});
    EMIT(maker, INST_LDR_LIT, .operands = {mc_reg(REG_R1), mc_imm(reason)});
    EMIT(maker, INST_BKPT, .operands = {mc_imm(SEMIHOSTING)});
}

static void add_start(Maker *maker, const SymbolId *functions, const uint32_t *sums) {
    static const uint32_t cpacr = 0xe000ed88, full_fp_access = 0xf << 20;
    Object *object = maker->object;
    SymbolId start = object_symbol(object, "start"), fail = object_symbol(object, "fail");
    McOperand r0 = mc_reg(REG_R0), r1 = mc_reg(REG_R1);
    maker->code = code_begin(object, &maker->scratch, maker->text, start, 2);
    EMIT(maker, INST_LDR_LIT, .operands = {r0, mc_imm(cpacr)});
    EMIT(maker, INST_MOV_IMM, .operands = {r1, mc_imm(full_fp_access)});
    EMIT(maker, INST_STR_IMM, .operands = {r1, r0, mc_imm(0)});
    EMIT(maker, .kind = INST_ISB);
    for (uint32_t i = 0; i < FUNCTIONS; i++) {
        EMIT(maker, INST_BL, .operands = {mc_symbol(functions[i], 0, PART_WHOLE)});
        EMIT(maker, INST_LDR_LIT, .operands = {r1, mc_imm(sums[i])});
        EMIT(maker, INST_CMP_REG, .operands = {r0, r1});
        EMIT(maker, INST_B_COND, .cond = ARM_NE, .operands = {mc_symbol(fail, 0, PART_WHOLE)});
    }
    add_exit(maker, EXIT_SUCCEEDED);
    finish_function(maker);
    maker->code = code_begin(object, &maker->scratch, maker->text, fail, 2);
    add_exit(maker, EXIT_FAILED);
    finish_function(maker);

    object_begin_data(
        object, object_section(object, ".vectors", (SectionSpec){.flags = SECTION_ALLOC}), 0, 4);
    object_bytes(object, (const uint8_t[]){0, 0, STACK_TOP >> 16 & 0xff, STACK_TOP >> 24}, 4);
    for (unsigned i = 1; i < 4; i++)
        object_address(object, mc_symbol(i == 1 ? start : fail, 0, PART_WHOLE));
    object_end_data(object);
}

static void check_loop_out_of_reach(Maker *maker) {
    SymbolId symbol = object_symbol(maker->object, "long_loop");
    Label head = object_new_label(maker->object);
    McOperand lr = mc_reg(REG_LR);
    for (uint32_t body = 4092;; body -= 2) { // the first is two bytes too long
        maker->code = code_begin(maker->object, &maker->scratch, maker->text, symbol, 2);
        code_label(maker->code, head);
        for (uint32_t i = 0; i < body / 2; i++)
            EMIT(maker, .kind = INST_NOP);
        code_inst(maker->code, &(McInst){INST_LE, .operands = {lr, lr, mc_label(head)}}, 77);
        uint32_t tag = 0;
        bool fits = code_finish(maker->code, &tag);
        EXPECT(fits == (body == 4090) && fits == object_symbol_is_defined(maker->object, symbol));
        if (fits)
            return;
        EXPECT(tag == 77);
    }
}

// A table of four entries takes four bytes for as long as its furthest target allows, and then
// eight.
static void check_byte_table_limit(Maker *maker, uint32_t entry) {
    Object *object = maker->object;
    SymbolId symbol = object_symbol(object, entry > UINT8_MAX ? "halfword_table" : "byte_table");
    Label start = object_new_label(object), near = object_new_label(object);
    Label far = object_new_label(object);
    maker->code = code_begin(object, &maker->scratch, maker->text, symbol, 2);
    code_label(maker->code, start);
    code_jump_table(maker->code, REG_R0, (Label[]){near, near, near, far}, 4);
    code_label(maker->code, near);
    for (uint32_t i = 2; i < entry; i++)
        EMIT(maker, .kind = INST_NOP);
    code_label(maker->code, far);
    EMIT(maker, .kind = INST_BX_LR);
    finish_function(maker);
    uint32_t size = object_label_offset(object, near) - object_label_offset(object, start) - 4;
    EXPECT(size == (entry > UINT8_MAX ? 8 : 4));
}

int main(int argc, char **argv) {
    EXPECT(argc >= 2);
    Arena arena = {0};
    Machine machine;
    EXPECT(!machine_init(&machine, &arena, &(MachineFlags){0}));
    Maker maker = {.seed = argc > 2 ? strtoul(argv[2], NULL, 10) : 1};
    maker.object =
        object_new(&arena, &(ObjectOptions){&machine, .as_text = strcmp(argv[1], "text") == 0});
    maker.text = object_section(maker.object, ".text",
                                (SectionSpec){.flags = SECTION_ALLOC | SECTION_EXECUTE});
    check_loop_out_of_reach(&maker);
    check_byte_table_limit(&maker, UINT8_MAX);
    check_byte_table_limit(&maker, UINT8_MAX + 1);
    SymbolId functions[FUNCTIONS];
    uint32_t sums[FUNCTIONS];
    for (uint32_t i = 0; i < FUNCTIONS; i++) {
        functions[i] = object_symbol(maker.object, arena_printf(&arena, "f%u", (unsigned)i));
        object_bind(maker.object, functions[i], i % 2 ? BIND_LOCAL : BIND_GLOBAL, VISIBLE_DEFAULT);
        // The first is larger than a conditional branch can cross.
        maker.filler = i == 0 ? 12000 : 1U << below(&maker, 11);
        sums[i] = add_function(&maker, functions[i], i == 0 ? MAX_BLOCKS : 1 + below(&maker, 24));
    }
    add_start(&maker, functions, sums);
    Buffer out = {0};
    object_finish(maker.object, &out);
    EXPECT(fwrite(out.data, 1, out.size, stdout) == out.size);
    buffer_free(&out);
    arena_free(&maker.scratch);
    arena_free(&arena);
    return 0;
}
