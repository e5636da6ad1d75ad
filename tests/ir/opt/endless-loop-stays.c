// A counted loop that does nothing goes, and one that never ends stays.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s --implicit-check-not=branch
// CHECK: store
// CHECK: [[LOOP:b[0-9]+]]:
// CHECK-NEXT: jump [[LOOP]]
void halt(int *code, int n) {
    for (int i = 0; i < n; i++)
        continue;
    *code = 1;
    for (;;)
        continue;
}
