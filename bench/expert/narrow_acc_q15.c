// VQRSHRNB rounds, shifts and saturates; a narrowing store keeps the bottom halves.
#if defined DRIVER || defined REFERENCE
#include "../loops/narrow_acc_q15.c"
#else
#include <arm_mve.h>
#include <stddef.h>

void narrow_acc_q15(int16_t *out, const int32_t *acc, size_t n) {
    for (int32_t left = n; left > 0; left -= 4, acc += 4, out += 4) {
        mve_pred16_t p = vctp32q(left);
        int16x8_t narrowed = vqrshrnbq_n_s32(vuninitializedq_s16(), vld1q_z_s32(acc, p), 8);
        vstrhq_p_s32(out, vreinterpretq_s32_s16(narrowed), p);
    }
}
#endif
