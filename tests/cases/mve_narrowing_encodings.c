// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
// RUN: mcc run -Os %s
/* Instructions that GNU as 2.40 encodes wrongly without a word: the truncating saturating
   narrows come out as the rounding ones, and half-float conversions name other registers.
   An encoder checked only against that assembler inherits both. */
#include <arm_mve.h>

#define NOINLINE __attribute__((noinline))
static int32_t wide[4] = {31, -17, 1 << 24, 0x7f8};
static uint16_t half_bits[8] = {0x3c00, 0x4000, 0x4200, 0x4400, 0xbc00, 0xc000, 0xc200, 0xc400};
static volatile int zero;

NOINLINE int16x8_t narrow_signed(int32x4_t x) {
    return vqrshrntq_n_s32(vqshrnbq_n_s32(vdupq_n_s16(0), x, 4), x, 4);
}

NOINLINE uint16x8_t narrow_unsigned(int32x4_t x) {
    return vqrshruntq_n_s32(vqshrunbq_n_s32(vdupq_n_u16(0), x, 4), x, 4);
}

NOINLINE float32x4_t weigh_halves(float32x4_t weight, float16x8_t h) {
    return vfmaq_f32(vcvtbq_f32_f16(h), vcvttq_f32_f16(h), weight);
}

int main(void) {
    static const volatile int16_t signed_expected[8] = {1, 2, -2, -1, 32767, 32767, 127, 128};
    static const volatile uint16_t unsigned_expected[8] = {1, 2, 0, 0, 65535, 65535, 127, 128};
    int32x4_t x = vld1q_s32(wide + zero);
    int16_t s[8];
    uint16_t u[8];
    float f[4];

    vst1q_s16(s, narrow_signed(x));
    vst1q_u16(u, narrow_unsigned(x));
    vst1q_f32(f, weigh_halves(vdupq_n_f32(10), vreinterpretq_f16_u16(vld1q_u16(half_bits + zero))));
    int failures = f[0] != 21 || f[1] != 43 || f[2] != -21 || f[3] != -43 ? 4 : 0;
    for (int i = 0; i < 8; i++)
        failures |= (s[i] != signed_expected[i]) | (u[i] != unsigned_expected[i]) << 1;
    return failures;
}
