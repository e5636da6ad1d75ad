// The board runs constructors and destructors, places thread-local storage, lets the program
// supply a handler, and links libm unasked, on every multilib.
// RUN: mcc run %s | FileCheck %s
// RUN: mcc run -mfloat-abi=softfp %s | FileCheck %s
// RUN: mcc run -mfpu=fpv5-sp-d16 %s | FileCheck %s
// RUN: mcc run -mfpu=fpv5-sp-d16 -mfloat-abi=softfp %s | FileCheck %s
// RUN: mcc run -mcpu=cortex-m55+nofp %s | FileCheck %s
// RUN: mcc run -mfloat-abi=soft --specs=nano.specs %s | FileCheck %s
// CHECK:      before
// CHECK-NEXT: 5 0 3 1 841
// CHECK-NEXT: after
#include <math.h>
#include <stdio.h>

#define SCB_ICSR (*(volatile unsigned *)0xe000ed04)

_Thread_local volatile int initialised = 5;
_Thread_local _Alignas(32) volatile int cleared[8];
static volatile int pended;

void PendSV_Handler(void) {
    pended = 1;
}

__attribute__((constructor)) static void before(void) {
    puts("before");
}

__attribute__((destructor)) static void after(void) {
    puts("after");
}

int main(void) {
    SCB_ICSR = 1U << 28;
    while (!pended) {
    }
    cleared[7] = 3;
    printf("%d %d %d %d %d\n", initialised, cleared[0], cleared[7], pended,
           (int)(1000 * sin(pended)));
    return 0;
}
