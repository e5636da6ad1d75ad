// A naked function gets no prologue or return, and C in it runs before there is an FPU or a use for
// lr. Other assembly is not copied if it defines a label, and leaves its loop to the hardware.
// RUN: mcc -O2 -Wall -Wextra -Werror -S -o - %s | FileCheck %s
// RUN: mcc -O0 -Wall -Wextra -Werror -S -o - %s | FileCheck --check-prefix=PLAIN %s
extern unsigned data_start[], data_end[];
int start(void);

// CHECK-LABEL: reset:
// CHECK-NEXT: ldr sp,
// CHECK-NOT: {{push|lr|q[0-7]}}
// CHECK: bl start
// CHECK-NOT: {{pop|bx}}
// CHECK-LABEL: .size reset
// PLAIN-LABEL: reset:
// PLAIN-NEXT: ldr sp,
// PLAIN-NOT: {{push|pop|sp|bx}}
// PLAIN-LABEL: .size reset
__attribute__((naked)) int reset(int unused) {
    __asm__("ldr sp, =stack_top");
    for (unsigned *word = data_start; word < data_end; word++)
        *word += 1;
    start();
}

static inline void mark(void) {
    __asm__ volatile("only_once: nop");
}

// CHECK: only_once:
// CHECK-NOT: only_once:
// CHECK-LABEL: twice:
// CHECK: bl mark
void twice(void) {
    mark();
    mark();
}

// CHECK-LABEL: clip:
// CHECK: ssat
// CHECK: le lr
void clip(int *x, unsigned n) {
    for (unsigned i = 0; i < n; i++)
        __asm__("ssat %0, #8, %0" : "+r"(x[i]) : : "cc");
}
