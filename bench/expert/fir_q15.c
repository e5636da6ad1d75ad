// Four outputs share each load of the coefficients.
#if defined DRIVER || defined REFERENCE
#include "../loops/fir_q15.c"
#else
#include <arm_mve.h>

enum { ROUNDING = 1 << 14 };

static inline int16_t to_q15(int32_t acc) {
    acc >>= 15;
    acc = acc < INT16_MIN ? INT16_MIN : acc;
    return (int16_t)(acc > INT16_MAX ? INT16_MAX : acc);
}

void fir_q15(const int16_t *history, const int16_t *coeffs, int16_t *restrict out, int taps,
             int block) {
    for (; block >= 4; block -= 4, history += 4, out += 4) {
        int32_t acc0 = ROUNDING, acc1 = ROUNDING, acc2 = ROUNDING, acc3 = ROUNDING;
        const int16_t *x = history, *h = coeffs;
        for (int left = taps; left > 0; left -= 8, x += 8, h += 8) {
            mve_pred16_t p = vctp16q(left);
            int16x8_t c = vld1q_z_s16(h, p);
            acc0 = vmladavaq_p_s16(acc0, vld1q_z_s16(x, p), c, p);
            acc1 = vmladavaq_p_s16(acc1, vld1q_z_s16(x + 1, p), c, p);
            acc2 = vmladavaq_p_s16(acc2, vld1q_z_s16(x + 2, p), c, p);
            acc3 = vmladavaq_p_s16(acc3, vld1q_z_s16(x + 3, p), c, p);
        }
        out[0] = to_q15(acc0);
        out[1] = to_q15(acc1);
        out[2] = to_q15(acc2);
        out[3] = to_q15(acc3);
    }
    for (; block > 0; block--, history++) {
        int32_t acc = ROUNDING;
        const int16_t *x = history, *h = coeffs;
        for (int left = taps; left > 0; left -= 8, x += 8, h += 8) {
            mve_pred16_t p = vctp16q(left);
            acc = vmladavaq_p_s16(acc, vld1q_z_s16(x, p), vld1q_z_s16(h, p), p);
        }
        *out++ = to_q15(acc);
    }
}
#endif
