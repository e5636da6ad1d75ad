// VQADD, with a scalar loop for when the output starts just after an input.
#if defined DRIVER || defined REFERENCE
#include "../loops/add_q15.c"
#else
#include <arm_mve.h>

static inline int starts_just_after(const void *dst, const void *src) {
    return (uintptr_t)dst - (uintptr_t)src - 1 < 15;
}

void add_q15(const int16_t *a, const int16_t *b, int16_t *dst, uint32_t count) {
    if (__builtin_expect(starts_just_after(dst, a) || starts_just_after(dst, b), 0)) {
#pragma clang loop vectorize(disable) unroll(disable)
        while (count--) {
            int32_t sum = *a++ + *b++;
            sum = sum < INT16_MIN ? INT16_MIN : sum;
            *dst++ = (int16_t)(sum > INT16_MAX ? INT16_MAX : sum);
        }
        return;
    }
    for (int32_t left = count; left > 0; left -= 8, a += 8, b += 8, dst += 8) {
        mve_pred16_t p = vctp16q(left);
        vst1q_p_s16(dst, vqaddq_s16(vld1q_z_s16(a, p), vld1q_z_s16(b, p)), p);
    }
}
#endif
