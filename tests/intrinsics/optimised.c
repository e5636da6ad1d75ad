// Intrinsics are optimised like other code, and their operands stay in registers.
// RUN: mcc -O2 -S -o - %s | FileCheck %s --implicit-check-not='[sp' --implicit-check-not=vmrs \
// RUN:     --implicit-check-not=vmsr --implicit-check-not=vdup
#include <arm_mve.h>

// CHECK-LABEL: scalar_operand:
// CHECK: vadd.i16 q0, q0, r0
int16x8_t scalar_operand(int16x8_t a, int16_t b) {
    return vaddq(a, vdupq_n_s16(b));
}

// CHECK-LABEL: predicate_in_p0:
// CHECK: vpt
// CHECK: vnegt.s32
int32x4_t predicate_in_p0(int32x4_t a, int32x4_t b) {
    mve_pred16_t p = vcmpgtq(a, b) & vcmpneq(a, 0);
    return vnegq_m(a, b, p);
}

// CHECK-LABEL: hoisted:
// CHECK: vrev64.32
// CHECK: {{dls|wls|lr}}
// CHECK-NOT: vrev64
// CHECK: vstrw.32 q{{.}}, [r0], #16
// CHECK-NEXT: le
void hoisted(int32_t *a, int n, int32x4_t k) {
    for (int i = 0; i < n; i++, a += 4)
        vst1q(a, vmulq(vld1q(a), vrev64q(k)));
}

// CHECK-LABEL: numbered:
// CHECK: vcls
// CHECK-NOT: vcls
// CHECK-NOT: vrev
int32x4_t numbered(int32x4_t a) {
    vrev64q(a);
    return vclsq(a) * vclsq(a);
}

// CHECK-LABEL: groups:
// CHECK: vld21.16
// CHECK: vst21.16
void groups(int16_t *a) {
    int16x8x2_t in = vld2q(a), out;
    out = in;
    out.val[0] = in.val[0] + in.val[1];
    out.val[1][3] = 0;
    vst2q(a, out);
}
