// A load that its branch guards is not speculated.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s
// CHECK: branch
// CHECK: load
int f(const int *p) {
    return p ? *p : 0;
}
