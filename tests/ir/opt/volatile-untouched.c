// Volatile accesses are never merged, dropped, widened or moved out of a loop.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s
// CHECK: store {{.*}}i8 1 volatile
// CHECK: store {{.*}}i8 2 volatile
// CHECK: store {{.*}}i8 3 volatile
// CHECK: [[POLL:b[0-9]+]]:
// CHECK-NEXT: load {{.*}} volatile
// CHECK: branch {{.*}}[[POLL]]
// CHECK: load {{.*}} volatile
void f(volatile unsigned char *port) {
    port[0] = 1;
    port[0] = 2;
    port[1] = 3;
    while (port[0] & 1)
        continue;
    (void)port[0];
}
