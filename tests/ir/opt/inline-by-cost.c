// Small and single-use functions are inlined and then dropped; noinline and weak ones stay calls.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s --implicit-check-not=@small --implicit-check-not=@unused
// CHECK-DAG: call @kept
// CHECK-DAG: call @replaceable
static int small(int x) {
    return x + 1;
}
static int unused(void) {
    return small(2);
}
__attribute__((noinline)) static int kept(int x) {
    return x * 3;
}
__attribute__((weak)) int replaceable(int x) {
    return x;
}
int f(int x) {
    return small(x) + kept(small(x)) + replaceable(x);
}
