// Four partial sums, added at the end.
// flags: -ffast-math
#if defined DRIVER || defined REFERENCE
#include "../loops/dot_f32.c"
#else
#include <arm_mve.h>
#include <stddef.h>

float dot_f32(const float *x, const float *y, size_t n) {
    float32x4_t sums = vdupq_n_f32(0.0f);

    for (int32_t left = n; left > 0; left -= 4, x += 4, y += 4) {
        mve_pred16_t p = vctp32q(left);
        sums = vfmaq_m_f32(sums, vld1q_z_f32(x, p), vld1q_z_f32(y, p), p);
    }
    return (vgetq_lane_f32(sums, 0) + vgetq_lane_f32(sums, 1)) +
           (vgetq_lane_f32(sums, 2) + vgetq_lane_f32(sums, 3));
}
#endif
