// A loop whose controlling expression is constant may never end, so it is not removed even though
// it has an exit and does nothing.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s
// CHECK-LABEL: @wait_for
// CHECK: may_be_endless
// CHECK: branch
void wait_for(unsigned goal) {
    for (unsigned i = 0;; i += 2)
        if (i == goal)
            break;
}
// Nor is a call of a function with such a loop.
// CHECK-LABEL: @wait_in_call
// CHECK: call {{.*}}@search
__attribute__((noinline)) int search(int x) {
    for (;; x *= 3)
        if (x == 1)
            return 0;
}
void wait_in_call(int x) {
    search(x);
}
