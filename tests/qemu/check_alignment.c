// With -mcheck-alignment a misaligned vector access faults, though QEMU itself would allow it.
// RUN: mcc -O2 -mcheck-alignment %s -o %t.elf
// RUN: mcc run %t.elf
// RUN: not mcc run %t.elf -- misaligned 2>&1 | FileCheck %s
// RUN: mcc run -O2 %s -- misaligned
// CHECK: {{[Uu]naligned|[Mm]isaligned}}
static _Alignas(4) char bytes[64];
static volatile unsigned count = 9;

__attribute__((noinline)) void increment(int *words, unsigned n) {
    for (unsigned i = 0; i < n; i++)
        words[i]++;
}

int main(int argc, char **argv) {
    (void)argv;
    char *start = argc > 1 ? bytes + 2 : bytes;
    increment((void *)start, count);
    return start[32] != 1;
}
