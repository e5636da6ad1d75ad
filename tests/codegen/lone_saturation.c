// `__ssat` takes the shift before it, and still sets the Q flag when its result is unused.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// RUN: mcc run -O2 %s
#include <arm_acle.h>

// CHECK-LABEL: narrow:
// CHECK: ssat r0, #8, r0, asr #7
__attribute__((noipa)) int narrow(int x) {
    return __ssat(x >> 7, 8);
}

__attribute__((noipa)) int overflows(int x) {
    __set_saturation_occurred(0);
    (void)__usat(x << 1, 4);
    return __saturation_occurred();
}

int main(void) {
    return narrow(1 << 20) != 127 || narrow(-640) != -5 || overflows(7) || !overflows(8);
}
