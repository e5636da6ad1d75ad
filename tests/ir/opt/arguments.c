// A local function loses the parameters that are constant or unused, unless its address is taken.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s
// RUN: mcc run -O2 -g %s
// CHECK-DAG: func @scale(%0: i32) ->
// CHECK-DAG: mul {{.*}}%0, 7
__attribute__((noinline)) static int scale(int unused, int x, int by) {
    return x * by;
}
// CHECK-DAG: func @kept(%0: i32, %1: i32)
__attribute__((noinline)) static int kept(int x, int by) {
    return x * by;
}
int (*volatile hook)(int, int) = kept;
int main(void) {
    return scale(1, 2, 7) + scale(2, 3, 7) + kept(1, 5) + hook(2, 3) != 46;
}
