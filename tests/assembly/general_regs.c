// A function that asks for general registers only gets no others, though its assembly may use them,
// and it cannot take part in the hard-float convention.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// RUN: not mcc -DPASSES -O2 -S -o - %s 2>&1 | FileCheck --check-prefix=ERROR %s
// RUN: not mcc -DPASSES -DGENERAL= -mgeneral-regs-only -S -o - %s 2>&1 | FileCheck --check-prefix=ERROR %s
// RUN: mcc -DPASSES -mfloat-abi=softfp -O2 -S -o %t.s %s
#ifndef GENERAL
#define GENERAL __attribute__((target("general-regs-only")))
#endif

// CHECK-LABEL: handler:
// CHECK-NOT: {{[[:space:]]v[a-z]+}}
// CHECK: bl __aeabi_fmul
// CHECK-NOT: {{[[:space:]]v[a-z]+}}
// CHECK: vmsr fpscr
// CHECK-LABEL: .size handler
int samples[64];
float level, gain;
GENERAL __attribute__((interrupt("IRQ"))) void handler(void) {
    for (int i = 0; i < 64; i++)
        samples[i] += 3;
    level *= gain;
    __asm__ volatile("vmsr fpscr, %0" : : "r"(0) : "memory");
}

// CHECK-LABEL: ordinary:
// CHECK: vmul.f32
void ordinary(void) {
    level *= gain;
}

#ifdef PASSES
// ERROR: :[[#@LINE+1]]:15: error: the hard-float ABI passes this argument or result in a floating
GENERAL float takes(float x) {
    return x;
}
void report(float x);
GENERAL void gives(void) {
    // ERROR: :[[#@LINE+1]]:{{[0-9]+}}: error: the hard-float ABI passes
    report(level);
}
#endif
