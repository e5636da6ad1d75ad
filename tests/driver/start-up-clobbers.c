// Start-up code still saves the FP registers that its assembly changes.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// CHECK: vpush {d8, d9}
void SystemInit(void);

void boot(void) {
    SystemInit();
    __asm__ volatile("vmov.i32 q4, #0" : : : "q4");
}
