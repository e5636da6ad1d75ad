// Constants flow through the branches that they decide.
// RUN: mcc --passes=promote,simplify --emit=ir %s | FileCheck %s --implicit-check-not=branch
// CHECK: return 12
int f(int unknown) {
    int mode = 1, x;
    if (mode == 1)
        x = 4;
    else
        x = unknown;
    return x == 4 ? x * 3 : unknown;
}
