// VCMUL and VCMLA work on the interleaved data as it is. Clang cannot make a LETP loop of them,
// so only the odd bin at the end is predicated.
#if defined DRIVER || defined REFERENCE
#include "../loops/cmul_f32.c"
#else
#include <arm_mve.h>

static inline float32x4_t product(float32x4_t x, float32x4_t y) {
    return vcmlaq_rot90_f32(vcmulq_f32(x, y), x, y);
}

void cmul_f32(const float *restrict a, const float *restrict b, float *restrict dst,
              uint32_t bins) {
    for (uint32_t pairs = bins / 2; pairs > 0; pairs--, a += 4, b += 4, dst += 4)
        vst1q_f32(dst, product(vld1q_f32(a), vld1q_f32(b)));
    if (bins & 1) {
        mve_pred16_t p = vctp32q(2);
        vst1q_p_f32(dst, product(vld1q_z_f32(a, p), vld1q_z_f32(b, p)), p);
    }
}
#endif
