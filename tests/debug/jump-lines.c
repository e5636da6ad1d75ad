// Without optimisation, a statement that only jumps has code of its own for a breakpoint.
// RUN: mcc -g -c %s -o %t.o && llvm-dwarfdump --debug-line %t.o | FileCheck %s
int first_odd(const int *items, int count) {
    int i;
    for (i = 0; i < count; i++) {
        if (items[i] == 0)
            continue; // CHECK: {{^0x[0-9a-f]+}} [[#@LINE]] {{.*}} is_stmt
        if (items[i] % 2)
            break; // CHECK: {{^0x[0-9a-f]+}} [[#@LINE]] {{.*}} is_stmt
        count--;
    }
    return i;
}
