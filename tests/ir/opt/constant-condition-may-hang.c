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
