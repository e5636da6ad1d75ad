// Faults in an `asm` statement are reported at the C source.
// RUN: not mcc -O1 -c -o %t.o %s 2>&1 | FileCheck %s
// RUN: not mcc -O0 -c -o %t.o %s 2>&1 | FileCheck %s
// RUN: not mcc -DTEXT -c -o %t.o %s 2>&1 | FileCheck --check-prefix=TEXT %s
// RUN: not mcc -DNAME -c -o %t.o %s 2>&1 | FileCheck --check-prefix=NAME %s
#if defined TEXT
void misspelt(void) {
    __asm__("mvo r0, r1");
    // TEXT: errors.c:[[#@LINE-1]]: Error: bad instruction
    // TEXT: errors.c:[[#@LINE-2]]:5: error: GNU as rejected this file, {{.*}} 'mvo r0, r1' is unknown
}
#elif defined NAME
void unnamed(int x) {
    __asm__("mov r0, %[y]" : : [x] "r"(x));
    // NAME: :[[#@LINE-1]]:5: error: this 'asm' has no operand named 'y'
}
#else
register int volatile_register __asm__("r1");
// CHECK: :[[#@LINE-1]]:14: error: a global variable cannot be in 'r1'
void variable(int x) {
    __asm__("svc %0" : : "i"(x));
    // CHECK: :[[#@LINE-1]]:5: error: 'asm' operand 0 must be a constant
}
void out_of_range(void) {
    __asm__("mov r0, %0" : : "I"(0x101));
    // CHECK: :[[#@LINE-1]]:5: error: 'asm' operand 0 is 257, which the constraint 'I' does not
}
void missing(int x) {
    __asm__("mov %1, %0" : : "r"(x));
    // CHECK: :[[#@LINE-1]]:5: error: '%1' in this 'asm' names an operand that it does not have
}
void modifier(int x) {
    __asm__("mov r0, %R0" : : "r"(x));
    // CHECK: :[[#@LINE-1]]:5: error: '%R0' in this 'asm' has a modifier that does not suit
}
void crowded(int x, int y) {
    __asm__("nop" : : "l"(x), "l"(y) : "r0", "r1", "r2", "r3", "r4", "r5", "r6");
    // CHECK: :[[#@LINE-1]]:5: error: this 'asm' needs more registers than there are
}
void conflict(int x) {
    register int named __asm__("r4") = x;
    __asm__("nop" : : "r"(named) : "r4");
    // CHECK: :[[#@LINE-1]]:5: error: register 'r4' holds an operand of this 'asm', but is among
}
void frame_pointer(int n) {
    char buffer[n];
    __asm__("nop" : : "r"(buffer) : "r7");
    // CHECK: :[[#@LINE-1]]:5: error: 'asm' cannot clobber r7 here
}
void too_far(void) {
    __asm__("cbz r0, 1f\n .space 200\n1:");
    // CHECK: :[[#@LINE-1]]:5: error: an instruction in this 'asm' cannot reach its label
}
__attribute__((naked)) void framed(void) {
    // CHECK: :[[#@LINE-1]]:29: error: 'framed' is naked, but its C code needs room on the stack
    volatile int local = 1;
    (void)local;
}
#endif
