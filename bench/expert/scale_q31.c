// The whole body is one VQRDMULH.
#if defined DRIVER || defined REFERENCE
#include "../loops/scale_q31.c"
#else
#include <arm_mve.h>
#include <stddef.h>

void scale_q31(int32_t *restrict dst, const int32_t *restrict src, int32_t gain, size_t len) {
    for (int32_t left = len; left > 0; left -= 4, src += 4, dst += 4) {
        mve_pred16_t p = vctp32q(left);
        vst1q_p_s32(dst, vqrdmulhq_n_s32(vld1q_z_s32(src, p), gain), p);
    }
}
#endif
