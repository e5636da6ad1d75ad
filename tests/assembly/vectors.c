// Vectors are operands in Q registers, and a predicate that C holds outlives assembly that makes
// its own.
// RUN: mcc run -O0 -Werror=external-assembler %s
// RUN: mcc run -O2 -Werror=external-assembler %s
#include <arm_mve.h>

static int32_t input[] = {1, -2, 3, -4};
static volatile int offset = 10;

int main(void) {
    int32x4_t x = vld1q_s32(input), y = vdupq_n_s32(offset), sum;
    mve_pred16_t positive = vcmpgtq_n_s32(x, 0);
    int32x4_t before = vpselq_s32(x, y, positive);
    __asm__ volatile("vmov.i32 q4, #0\n vadd.i32 %q0, %q1, %q2\n"
                     "vpt.s32 lt, %q1, zr\n vnegt.s32 %q1, %q1"
                     : "=&w"(sum), "+w"(x)
                     : "w"(y)
                     : "q4");
    int32x4_t after = vpselq_s32(sum, x, positive);
    return !(vaddvq_s32(before) == 24 && vaddvq_s32(sum) == 38 && vaddvq_s32(after) == 30);
}
