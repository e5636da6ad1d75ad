// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
// RUN: mcc run -Os %s
/* The float compare intrinsics behave like the instruction, not like the C operator: with a
   NaN, "lt", "le" and "ne" are true. Swapping operands, inverting the condition or folding
   constants by C's rules changes the mask. */
#include <arm_mve.h>

#define NOINLINE __attribute__((noinline))
/* Lane by lane: 1 against 2, 2 against 2, NaN against 2, 3 against NaN. */
static volatile uint32_t left_bits[4] = {0x3f800000, 0x40000000, 0x7fc00000, 0x40400000};
static volatile uint32_t right_bits[4] = {0x40000000, 0x40000000, 0x40000000, 0x7fc00000};
static volatile int length;

static float32x4_t load(const volatile uint32_t *bits) {
    uint32_t copy[4] = {bits[0], bits[1], bits[2], bits[3]};
    return vreinterpretq_f32_u32(vld1q_u32(copy));
}

NOINLINE unsigned less(float32x4_t a, float32x4_t b) {
    return vcmpltq_f32(a, b);
}
NOINLINE unsigned at_most(float32x4_t a, float32x4_t b) {
    return vcmpleq_f32(a, b);
}
NOINLINE unsigned greater(float32x4_t a, float32x4_t b) {
    return vcmpgtq_f32(a, b);
}
NOINLINE unsigned not_at_least(float32x4_t a, float32x4_t b) {
    return vpnot(vcmpgeq_f32(a, b));
}

NOINLINE unsigned both_ways(float32x4_t a, float32x4_t b) {
    return vcmpltq_f32(a, b) ^ vcmpgtq_f32(b, a);
}

NOINLINE unsigned folded(void) {
    return vcmpltq_f32(vreinterpretq_f32_u32(vdupq_n_u32(0x7fc00000)), vdupq_n_f32(1.0f));
}

NOINLINE unsigned less_in_tail(float32x4_t a, float32x4_t b, int n) {
    return vcmpltq_m_f32(a, b, vctp32q(n));
}

int main(void) {
    float32x4_t a = load(left_bits), b = load(right_bits);

    if (less(a, b) != 0xff0f)
        return 1;
    if (at_most(a, b) != 0xffff)
        return 2;
    if (greater(b, a) != 0x000f)
        return 3;
    if (not_at_least(a, b) != 0xff0f)
        return 4;
    if (both_ways(a, b) != 0xff00)
        return 5;
    if (folded() != 0xffff)
        return 6;
    for (int n = 0; n <= 4; n++) {
        length = n;
        if (less_in_tail(a, b, length) != (0xff0f & ((1u << 4 * n) - 1)))
            return 7;
    }
    return 0;
}
