// VMLALDAVA accumulates straight into a register pair.
#if defined DRIVER || defined REFERENCE
#include "../loops/dot_q15.c"
#else
#include <arm_mve.h>

void dot_q15(const int16_t *a, const int16_t *b, uint32_t count, int64_t *result) {
    int64_t acc = 0;

    for (int32_t left = count; left > 0; left -= 8, a += 8, b += 8) {
        mve_pred16_t p = vctp16q(left);
        acc = vmlaldavaq_p_s16(acc, vld1q_z_s16(a, p), vld1q_z_s16(b, p), p);
    }
    *result = acc;
}
#endif
