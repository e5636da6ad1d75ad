// At -Os a division by a constant stays a division.
// RUN: mcc -Os --emit=ir %s | FileCheck %s
// CHECK: udiv %0, 10
unsigned f(unsigned x) {
    return x / 10;
}
