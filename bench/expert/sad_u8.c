// VABD and VADDVA on sixteen bytes at a time.
#if defined DRIVER || defined REFERENCE
#include "../loops/sad_u8.c"
#else
#include <arm_mve.h>
#include <stddef.h>

uint32_t sad_u8(const uint8_t *cur, const uint8_t *ref, size_t len) {
    uint32_t sad = 0;

    for (int32_t left = len; left > 0; left -= 16, cur += 16, ref += 16) {
        mve_pred16_t p = vctp8q(left);
        sad = vaddvaq_p_u8(sad, vabdq_u8(vld1q_z_u8(cur, p), vld1q_z_u8(ref, p)), p);
    }
    return sad;
}
#endif
