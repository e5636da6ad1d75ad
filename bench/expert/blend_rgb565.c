// Every intermediate fits in sixteen bits, and VSRI puts the fields back together.
#if defined DRIVER || defined REFERENCE
#include "../loops/blend_rgb565.c"
#else
#include <arm_mve.h>

void blend_rgb565(uint16_t *restrict screen, const uint16_t *restrict layer, uint8_t opacity,
                  int width) {
    const uint16x8_t green_mask = vdupq_n_u16(0x3F), blue_mask = vdupq_n_u16(0x1F);
    const uint16_t keep = 256 - opacity;

    // The weights are scaled so that each blended field ends up at the top of its lane.
    for (int left = width; left > 0; left -= 8, screen += 8, layer += 8) {
        mve_pred16_t p = vctp16q(left);
        uint16x8_t fg = vld1q_z_u16(layer, p), bg = vld1q_z_u16(screen, p);
        uint16x8_t r = vmulq_n_u16(vshrq_n_u16(fg, 11), opacity * 8);
        r = vmlaq_n_u16(r, vshrq_n_u16(bg, 11), keep * 8);
        uint16x8_t g = vmulq_n_u16(vandq_u16(vshrq_n_u16(fg, 5), green_mask), opacity * 4);
        g = vmlaq_n_u16(g, vandq_u16(vshrq_n_u16(bg, 5), green_mask), keep * 4);
        uint16x8_t b = vmulq_n_u16(vandq_u16(fg, blue_mask), opacity * 8);
        b = vmlaq_n_u16(b, vandq_u16(bg, blue_mask), keep * 8);
        vst1q_p_u16(screen, vsriq_n_u16(vsriq_n_u16(r, g, 5), b, 11), p);
    }
}
#endif
