// One pass finds the highest score and a second stops where it first occurs.
#if defined DRIVER || defined REFERENCE
#include "../loops/argmax_s8.c"
#else
#include <arm_mve.h>

int argmax_s8(const int8_t *scores, int classes) {
    int8x16_t highest = vdupq_n_s8(INT8_MIN);
    const int8_t *next = scores;

    if (classes <= 0)
        return 0;
    for (int left = classes; left > 0; left -= 16, next += 16) {
        mve_pred16_t p = vctp8q(left);
        highest = vmaxq_m_s8(highest, highest, vld1q_z_s8(next, p), p);
    }

    int8_t best = vmaxvq_s8(INT8_MIN, highest);
    for (int i = 0;; i += 16) {
        mve_pred16_t p = vctp8q(classes - i);
        mve_pred16_t matches = vcmpeqq_m_n_s8(vld1q_z_s8(scores + i, p), best, p);
        if (matches)
            return i + __builtin_ctz(matches);
    }
}
#endif
