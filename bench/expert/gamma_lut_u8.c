// The pixels are the offsets of a sixteen-lane gather.
#if defined DRIVER || defined REFERENCE
#include "../loops/gamma_lut_u8.c"
#else
#include <arm_mve.h>
#include <stddef.h>

void gamma_lut_u8(uint8_t *restrict dst, const uint8_t *restrict src, const uint8_t *restrict table,
                  size_t n) {
    for (int32_t left = n; left > 0; left -= 16, src += 16, dst += 16) {
        mve_pred16_t p = vctp8q(left);
        vst1q_p_u8(dst, vldrbq_gather_offset_z_u8(table, vld1q_z_u8(src, p), p), p);
    }
}
#endif
