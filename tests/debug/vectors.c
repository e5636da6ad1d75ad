// gdb shows a vector's lanes, whether it is in the frame or in a register.
// RUN: mcc -g -O0 %s -o %t.elf
// RUN: python3 %S/Inputs/session.py %t.elf -ex 'b total' -ex c -ex 'p v * 2' | FileCheck %s
// RUN: mcc -g -O2 %s -o %t.elf
// RUN: python3 %S/Inputs/session.py %t.elf -ex 'b total' -ex c -ex 'p v * 2' | FileCheck %s
// CHECK: $1 = {2, 4, -6, 8}
#include <arm_mve.h>

__attribute__((noipa)) int total(int32x4_t v) {
    return vaddvq_s32(v);
}

int main(void) {
    return total((int32x4_t){1, 2, -3, 4}) != 4;
}
