// The conditional store becomes a maximum with zero.
#if defined DRIVER || defined REFERENCE
#include "../loops/relu_s8.c"
#else
#include <arm_mve.h>

void relu_s8(int8_t *data, uint16_t size) {
    for (int32_t left = size; left > 0; left -= 16, data += 16) {
        mve_pred16_t p = vctp8q(left);
        vst1q_p_s8(data, vmaxq_s8(vld1q_z_s8(data, p), vdupq_n_s8(0)), p);
    }
}
#endif
