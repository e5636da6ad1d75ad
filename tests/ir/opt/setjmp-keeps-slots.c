// In a function that calls setjmp, variables stay in memory and no store is dropped.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s
// CHECK: store ${{[0-9]+}}, 1
// CHECK: call @setjmp
// CHECK: store ${{[0-9]+}}, 2
// CHECK: call @leave
// CHECK: load
#include <setjmp.h>
_Noreturn void leave(void);
int f(jmp_buf *place) {
    int stage = 1;
    if (!setjmp(*place)) {
        stage = 2;
        leave();
    }
    return stage;
}
