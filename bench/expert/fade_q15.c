// The gains live in a vector that advances by four steps.
#if defined DRIVER || defined REFERENCE
#include "../loops/fade_q15.c"
#else
#include <arm_mve.h>

void fade_q15(int16_t *samples, int count, int32_t start_gain, int32_t step) {
    int32x4_t index = vreinterpretq_s32_u32(vidupq_n_u32(0, 1));
    int32x4_t gain = vaddq_n_s32(vmulq_n_s32(index, step), start_gain);

    for (int left = count; left > 0; left -= 4, samples += 4) {
        mve_pred16_t p = vctp32q(left);
        int32x4_t product = vmulq_s32(vldrhq_z_s32(samples, p), gain);
        gain = vaddq_n_s32(gain, (int32_t)(4u * step));
        vstrhq_p_s32(samples, vshrq_n_s32(product, 15), p);
    }
}
#endif
