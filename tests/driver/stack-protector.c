// The stack protector stops a function whose buffer was overrun, and lets a sound one return.
// RUN: mcc -O2 -fstack-protector %s -o %t.elf
// RUN: mcc run %t.elf -- 16 | FileCheck %s --check-prefix=SOUND
// RUN: %S/Inputs/expect-status 134 mcc run %t.elf -- 24 2>&1 | FileCheck %s --check-prefix=SMASH
// RUN: mcc -O0 -fstack-protector-all -fno-omit-frame-pointer %s -o %t.elf
// RUN: mcc run %t.elf -- 16 | FileCheck %s --check-prefix=SOUND
// RUN: %S/Inputs/expect-status 134 mcc run %t.elf -- 24 2>&1 | FileCheck %s --check-prefix=SMASH
// RUN: %S/Inputs/expect-status 134 mcc run -Os -fstack-protector-strong %s -- 64 variable
// SOUND: returned 120
// SMASH: stack smashing detected
#include <stdio.h>
#include <stdlib.h>

__attribute__((noinline)) static void fill(volatile char *buffer, int count) {
    for (int i = 0; i < count; i++)
        buffer[i] = 'x';
}

__attribute__((noinline)) int fixed(int count) {
    char buffer[16];
    fill(buffer, count);
    return buffer[0];
}

__attribute__((noinline)) int variable(int size, int count) {
    char buffer[size];
    fill(buffer, count);
    return buffer[0];
}

int main(int argc, char **argv) {
    int count = atoi(argv[1]);
    printf("returned %d\n", argc > 2 ? variable(16, count) : fixed(count));
    return 0;
}
