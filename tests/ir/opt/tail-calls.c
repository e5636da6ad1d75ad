// Tail recursion becomes a loop, and other tail calls are marked unless they can see the frame.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s
// CHECK-LABEL: @gcd
// CHECK-NOT: call
unsigned gcd(unsigned a, unsigned b) {
    return b ? gcd(b, a % b) : a;
}
int take(int *p);
// CHECK-LABEL: @passes_on
// CHECK: call tail @take
int passes_on(int *p) {
    return take(p + 1);
}
// CHECK-LABEL: @passes_local
// CHECK: call @take
int passes_local(int x) {
    return take(&x);
}
// CHECK-LABEL: @passes_allocated
// CHECK: call @take
int passes_allocated(unsigned size) {
    return take(__builtin_alloca(size));
}
