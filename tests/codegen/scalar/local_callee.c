// A caller keeps a value in a register that its local callee is known to leave alone.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// CHECK-LABEL: caller:
// CHECK-NOT: r4
// CHECK: bl triple
// CHECK-NEXT: add{{s?}} r0, {{.*}}r1
__attribute__((noinline)) static int triple(int x) { return x * 3; }
int caller(int a, int b) { return triple(a) + b; }
