// Three widening gathers stand in for the missing three-way de-interleaving load.
#if defined DRIVER || defined REFERENCE
#include "../loops/rgb888_to_grey.c"
#else
#include <arm_mve.h>
#include <stddef.h>

void rgb888_to_grey(const uint8_t *restrict rgb, uint8_t *restrict grey, size_t pixels) {
    const uint16x8_t red = vmulq_n_u16(vidupq_n_u16(0, 1), 3);
    const uint16x8_t green = vaddq_n_u16(red, 1), blue = vaddq_n_u16(red, 2);

    for (int32_t left = pixels; left > 0; left -= 8, rgb += 24, grey += 8) {
        mve_pred16_t p = vctp16q(left);
        uint16x8_t luma = vmulq_n_u16(vldrbq_gather_offset_z_u16(rgb, red, p), 77);
        luma = vmlaq_n_u16(luma, vldrbq_gather_offset_z_u16(rgb, green, p), 150);
        luma = vmlaq_n_u16(luma, vldrbq_gather_offset_z_u16(rgb, blue, p), 29);
        vstrbq_p_u16(grey, vrshrq_n_u16(luma, 8), p);
    }
}
#endif
