// A structure that is copied and read by members leaves no slot behind.
// RUN: mcc --passes=promote,simplify --emit=ir %s | FileCheck %s --implicit-check-not=slot
// CHECK: add nsw %0, %1
struct pair {
    int x, y;
};
int sum(int x, int y) {
    struct pair a = {x, y}, b = a;
    return b.x + b.y;
}
