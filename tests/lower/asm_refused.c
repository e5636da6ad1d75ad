// Assembly that can't be honoured is refused by name.
// RUN: not mcc --emit=ir %s 2>&1 | FileCheck %s
void f(int x) {
    // CHECK: [[@LINE+1]]:{{[0-9]+}}: error: inline assembly with instructions is not supported yet
    __asm__("wfi");
    register int stack __asm__("sp");
    // CHECK: [[@LINE+1]]:{{[0-9]+}}: error: {{.*}} named register is not supported yet
    __asm__("" : "=r"(stack));
    // CHECK: [[@LINE+1]]:{{[0-9]+}}: error: asm constraint '3' does not match an output
    __asm__("" : "=r"(x) : "3"(x));
}
