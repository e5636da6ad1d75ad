// `#pragma GCC unroll` copies the body whatever the trip count.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s
// RUN: mcc -O2 --interpret %s
// CHECK-COUNT-3: call @visit
// CHECK-NOT: call @visit
static int total;
__attribute__((noinline)) void visit(int i) {
    total = total * 2 + i;
}
__attribute__((noinline)) void walk(int n) {
#pragma GCC unroll 3
    for (int i = 0; i < n; i++)
        visit(i);
}
int main(void) {
    walk(5);
    return total != 26;
}
