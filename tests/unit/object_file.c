// An object has the sections, symbols, relocations and attributes that it was given, and GNU as
// makes the same from its text.
// DEFINE: %{contents} = arm-none-eabi-objdump -s -r
// DEFINE: %{symbols} = arm-none-eabi-nm -S
// RUN: %{program} elf > %t.o
// RUN: %{program} text > %t.s && arm-none-eabi-as --fatal-warnings %t.s -o %t.s.o
// RUN: llvm-readelf -S -s -r %t.o | FileCheck %s
// RUN: FileCheck --check-prefix=TEXT %s < %t.s
// RUN: %{contents} %t.o | sed 1,2d > %t.contents
// RUN: %{contents} %t.s.o | sed 1,2d | diff %t.contents -
// RUN: %{symbols} %t.o > %t.symbols && %{symbols} %t.s.o | diff %t.symbols -
// RUN: %{program} many > %t.many.o && arm-none-eabi-nm %t.many.o | FileCheck --check-prefix=MANY %s

// CHECK-DAG: .bss NOBITS {{.*}} 000028 00 WA 0 0 8
// CHECK-DAG: .rodata.str1.1 PROGBITS {{.*}} 01 AMS
// CHECK-DAG: .init_array INIT_ARRAY
// CHECK-DAG: R_ARM_THM_CALL {{.*}} outside
// CHECK-DAG: R_ARM_THM_JUMP24 {{.*}} outside
// CHECK-DAG: R_ARM_THM_MOVT_ABS {{.*}} zeros
// CHECK-DAG: R_ARM_TLS_LE32 {{.*}} mine
// CHECK-DAG: R_ARM_TARGET1 {{.*}} entry
// CHECK-DAG: 00000001 {{.*}} FUNC GLOBAL DEFAULT 1 entry
// CHECK-DAG: 00000001 {{.*}} FUNC WEAK DEFAULT 1 other_name
// CHECK-DAG: 00000008 12 OBJECT GLOBAL DEFAULT COM shared
// CHECK-DAG: 4 TLS GLOBAL HIDDEN {{.*}} mine
// CHECK-DAG: NOTYPE WEAK DEFAULT UND outside
// CHECK-DAG: NOTYPE LOCAL DEFAULT 1 $d

// The loop is aligned by widening, with no NOP.
// TEXT:      entry:
// TEXT-NEXT: mov.w r2, #5
// TEXT-NEXT: wlstp.32 lr, r2, .L2
// TEXT-NEXT: .p2align 2
// TEXT-NEXT: .L1:
// TEXT-NEXT: vldrw.u32 q0, [r0], #16
// TEXT-NEXT: letp lr, .L1

// MANY: D v0
// MANY: D v69999
#include <string.h>

#include "backend/armv81m/emit/code.h"
#include "tests/unit/check.h"

#define EMIT(...) code_inst(code, &(McInst){__VA_ARGS__}, 0)

enum { DATA = SECTION_ALLOC | SECTION_WRITE };

static McOperand address_of(Object *object, const char *name, int addend, AddressPart part) {
    return mc_symbol(object_symbol(object, name), addend, part);
}

static void add_code(Object *object, Arena *arena, Label head, Label exit) {
    SectionId text =
        object_section(object, ".text", (SectionSpec){.flags = SECTION_ALLOC | SECTION_EXECUTE});
    McOperand r0 = mc_reg(REG_R0), r2 = mc_reg(REG_R2), lr = mc_reg(REG_LR);
    Code *code = code_begin(object, arena, text, object_symbol(object, "entry"), 2);
    EMIT(INST_MOV_IMM, .flags_dead = true, .operands = {r2, mc_imm(5)});
    EMIT(INST_WLSTP, .size = 2, .operands = {lr, r2, mc_label(exit)});
    code_align_loop(code);
    code_label(code, head);
    EMIT(INST_VLDR_POST, .size = 2, .operands = {mc_reg(REG_Q0), r0, r0, mc_imm(16)});
    EMIT(INST_LETP, .operands = {lr, lr, mc_label(head)});
    code_label(code, exit);
    for (int addend = INT16_MIN; addend <= INT16_MAX; addend += UINT16_MAX) {
        EMIT(INST_MOVW, .operands = {r0, address_of(object, "zeros", addend, PART_LOWER16)});
        EMIT(INST_MOVT, .operands = {r0, r0, address_of(object, "zeros", addend, PART_UPPER16)});
    }
    EMIT(INST_LDR_LIT, .operands = {r0, address_of(object, "mine", 0, PART_TLS_OFFSET)});
    EMIT(INST_LDR_LIT, .operands = {r0, address_of(object, ".LC0", 0, PART_WHOLE)});
    EMIT(INST_BL, .operands = {address_of(object, "outside", 0, PART_WHOLE)});
    EMIT(INST_BL, .operands = {address_of(object, "other_name", 0, PART_WHOLE)});
    EMIT(INST_B, .operands = {address_of(object, "outside", 0, PART_WHOLE)});
    uint32_t tag;
    EXPECT(code_finish(code, &tag));
}

static void begin(Object *object, const char *section, SectionSpec spec, const char *symbol,
                  uint32_t alignment) {
    object_begin_data(object, object_section(object, section, spec),
                      symbol ? object_symbol(object, symbol) : 0, alignment);
}

static void add_data(Object *object, Label head, Label exit) {
    begin(object, ".data", (SectionSpec){.flags = DATA}, "table", 4);
    object_address(object, address_of(object, "zeros", 8, PART_WHOLE));
    object_address(object, address_of(object, ".LC0", 2, PART_WHOLE));
    object_address(object, mc_label(exit));
    object_label_difference(object, exit, head, 1, 2);
    object_bytes(object, "\1\2\377", 3);
    object_zeros(object, 3);
    object_end_data(object);
    begin(object, ".bss", (SectionSpec){SECTION_NOBITS, DATA, 0}, "zeros", 8);
    object_zeros(object, 40);
    object_end_data(object);
    begin(object, ".rodata.str1.1",
          (SectionSpec){SECTION_PROGBITS, SECTION_ALLOC | SECTION_MERGE | SECTION_STRINGS, 1},
          ".LC0", 1);
    object_bytes(object, "a \"b\"\\\n", 8);
    object_end_data(object);
    begin(object, ".tdata", (SectionSpec){.flags = DATA | SECTION_TLS}, "mine", 4);
    object_bytes(object, "\4\3\2\1", 4);
    object_end_data(object);
    begin(object, ".init_array", (SectionSpec){SECTION_INIT_ARRAY, DATA, 0}, NULL, 4);
    object_address(object, address_of(object, "entry", 0, PART_WHOLE));
    object_end_data(object);
    object_common(object, object_symbol(object, "shared"), 12, 8);
    object_alias(object, object_symbol(object, "other_name"), object_symbol(object, "entry"), 0);
}

// More than a section header's own fields can count.
static void add_many_sections(Object *object, Arena *arena) {
    for (int i = 0; i < 70000; i++) {
        begin(object, arena_printf(arena, ".data.v%d", i), (SectionSpec){.flags = DATA},
              arena_printf(arena, "v%d", i), 1);
        object_zeros(object, 1);
        object_end_data(object);
    }
}

int main(int argc, char **argv) {
    EXPECT(argc == 2);
    Arena arena = {0};
    Machine machine;
    EXPECT(!machine_init(&machine, &arena, &(MachineFlags){0}));
    Object *object =
        object_new(&arena, &(ObjectOptions){&machine, "a.c", strcmp(argv[1], "text") == 0,
                                            .goal = GOAL_SPEED});
    object_bind(object, object_symbol(object, "outside"), BIND_WEAK, VISIBLE_DEFAULT);
    object_bind(object, object_symbol(object, "other_name"), BIND_WEAK, VISIBLE_DEFAULT);
    object_bind(object, object_symbol(object, "zeros"), BIND_LOCAL, VISIBLE_DEFAULT);
    object_bind(object, object_symbol(object, "mine"), BIND_GLOBAL, VISIBLE_HIDDEN);
    object_bind(object, object_symbol(object, "never_used"), BIND_WEAK, VISIBLE_DEFAULT);
    Label head = object_new_label(object), exit = object_new_label(object);
    add_code(object, &arena, head, exit);
    add_data(object, head, exit);
    if (strcmp(argv[1], "many") == 0)
        add_many_sections(object, &arena);
    Buffer out = {0};
    object_finish(object, &out);
    EXPECT(fwrite(out.data, 1, out.size, stdout) == out.size);
    buffer_free(&out);
    arena_free(&arena);
    return 0;
}
