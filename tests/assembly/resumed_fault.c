// A handler may step over a UDF in assembly, so no literal pool follows one without a branch.
// RUN: mcc run -O2 %s
#include "../qemu/Inputs/expect.h"

static volatile unsigned steps, faults;

__attribute__((used)) static void step_over(unsigned *frame) {
    frame[6] += 2;
    faults++;
}

__attribute__((naked)) void UsageFault_Handler(void) {
    __asm__("mov r0, sp\n b step_over");
}

void HardFault_Handler(void) __attribute__((alias("UsageFault_Handler")));

#define EIGHT(code) code code code code code code code code

// The literal is two more UDFs, and the function's end is too far for a 16-bit load of it.
NOINLINE void warn(void) {
    steps = 0xde02de03;
    __asm__ volatile("udf #1");
    EIGHT(EIGHT(EIGHT(steps++;)))
}

int main(void) {
    warn();
    EXPECT(steps == 0xde02de03 + 512 && faults == 1);
    return 0;
}
