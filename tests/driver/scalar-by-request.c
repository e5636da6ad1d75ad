// The source can keep a function's loops out of the vector registers, even once it is inlined.
// RUN: mcc -O2 -Werror -S -o - %s | FileCheck %s
// CHECK-NOT: q0
// CHECK:     unrestricted:
// CHECK:     letp
__attribute__((optimize("no-tree-vectorize"))) static void by_attribute(int *p, int n) {
    for (int i = 0; i < n; i++)
        p[i] += 1;
}

void caller(int *p, int n) {
    by_attribute(p, n);
}

#pragma GCC push_options
#pragma GCC target("general-regs-only")
void by_pragma(int *p, int n) {
    for (int i = 0; i < n; i++)
        p[i] += 2;
}
#pragma GCC pop_options

void unrestricted(int *p, int n) {
    for (int i = 0; i < n; i++)
        p[i] += 3;
}
