// What the parser does not take goes to GNU as, beside the statements that it does take. Branches
// and literals stay in reach across text of unknown size.
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 -g %s
// RUN: mcc -Os -Wexternal-assembler -c -o %t.o %s 2>&1 | FileCheck %s
// RUN: llvm-objdump -d --mcpu=cortex-m85 %t.o | FileCheck --check-prefix=KEY %s

__asm__(".macro twice reg\n add \\reg, \\reg\n.endm\n.equ ANSWER, 42");
// CHECK: external.c:[[#@LINE-1]]:1: warning: this file needs GNU as: '.macro twice reg' is a directive
// CHECK-NOT: warning

extern const int notes[];
static volatile int input = 3;

// GNU as does not know this register.
// KEY: msr pac_key_p_0, r0
// It would also make a rounding shift of this one.
// KEY: vqshrnbt.s16 q0, q1
__attribute__((naked)) void set_key(int key) {
    __asm__("twice r0\n msr pac_key_p_0, r0\n vpst\n vqshrnbt.s16 q0, q1, #1\n bx lr");
}

__attribute__((noinline)) static int far(int x) {
    if (x)
        __asm__(".rept 1500\n add.w %0, #1\n.endr" : "+r"(x));
    return x + 0x12345678;
}

int main(void) {
    int x = input, answer;
    __asm__("twice %0" : "+r"(x));
    __asm__("mov %0, #ANSWER" : "=r"(answer));
    __asm__ volatile(".pushsection .rodata\n.p2align 2\nnotes: .word %c0\n.popsection" : : "i"(9));
    __asm__ volatile("b 7f");
    __asm__ volatile("udf #1");
    __asm__ volatile("7: dsb");
    return !(x == 6 && answer == 42 && notes[0] == 9 && far(input) == 0x12345678 + 1503);
}
