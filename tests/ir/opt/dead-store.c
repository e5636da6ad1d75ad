// A store is dropped when every path overwrites it, but not when a call may look first.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s
// CHECK-NOT: store %
// CHECK: store %0, 2
// CHECK: call @look
// CHECK: store %0, 3
void look(void);
void f(int *p) {
    *p = 1;
    *p = 2;
    look();
    *p = 3;
}
