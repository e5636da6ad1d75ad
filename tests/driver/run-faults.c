// A fault is described and gives status 139, `abort` gives 134, and a hang gives 124.
// RUN: mcc %s -o %t.elf
// RUN: %S/Inputs/expect-status 139 mcc run %t.elf -- write 2>&1 | FileCheck %s --check-prefix=WRITE
// WRITE: processor fault: HardFault: access to a bad address
// WRITE: pc=0x{{.*}} address=0xf0000000
// RUN: %S/Inputs/expect-status 139 mcc run %t.elf -- deep 2>&1 | FileCheck %s --check-prefix=DEEP
// DEEP: processor fault: HardFault: stack overflow
// RUN: %S/Inputs/expect-status 139 mcc run %t.elf -- bkpt 2>&1 | FileCheck %s --check-prefix=BKPT
// BKPT: processor fault: HardFault: breakpoint instruction
// RUN: %S/Inputs/expect-status 139 mcc run %t.elf -- call 2>&1 | FileCheck %s --check-prefix=SVC
// SVC: processor fault: HardFault: 'svc' while its exception could not be taken
// RUN: %S/Inputs/expect-status 134 mcc run %t.elf -- abort
// RUN: %S/Inputs/expect-status 124 mcc run --timeout 0.3 %t.elf -- spin 2>&1 | FileCheck %s
// CHECK: the program timed out after 0.3 s
#include <stdlib.h>

static int recurse(int depth) {
    volatile char frame[1000];
    frame[0] = (char)depth;
    return depth < 0 ? 0 : recurse(depth + 1) + frame[0];
}

int main(int argc, char **argv) {
    switch (argv[argc - 1][0]) {
    case 'w': *(volatile int *)0xf0000000 = 1; return 0;
    case 'd': return recurse(0);
    case 'b': __asm__("bkpt 1"); return 0;
    case 'c': __asm__("cpsid i\n svc 0"); return 0;
    case 'a': abort();
    default:
        for (;;) {
        }
    }
}
