// An inner loop may wait for ever, so that the outer counter's overflow never comes. An odd bound is
// then never met, and the loop must not count down half of it.
// RUN: mcc -O2 --emit=ir -o - %s | FileCheck %s
extern volatile int ready, port;

// CHECK-LABEL: func @waits
// CHECK-NOT: lshr
// CHECK: }
void waits(int n) {
    for (int i = 0; i != n; i += 2) {
        while (!ready)
            continue;
        port = 1;
    }
}
