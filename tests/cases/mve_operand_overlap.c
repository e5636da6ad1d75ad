// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
// RUN: mcc run -Os %s
/* Each function tempts the register allocator to put a result over a dying source, where the
   architecture forbids it. QEMU faults on the first two only; the others give right answers
   there even when wrongly allocated, so the object code must be checked as well. */
#include <arm_mve.h>

#define NOINLINE __attribute__((noinline))
static int32_t numbers[4] = {3, -50000, 70000, -9}, table[8] = {10, 11, 12, 13, 14, 15, 16, 17};
static uint32_t picks[4] = {7, 0, 5, 2};
static float pairs[4] = {1, 2, -3, 5};
static volatile int zero;

NOINLINE int32x4_t gather(uint32x4_t index, const int32_t *base) {
    return vldrwq_gather_shifted_offset_s32(base, index);
}

NOINLINE int64x2_t doubled_squares(int32x4_t x) {
    return vqdmullbq_s32(x, x);
}
NOINLINE int64x2_t squares(int32x4_t x) {
    return vmulltq_int_s32(x, x);
}
NOINLINE int32x4_t swap_pairs(int32x4_t x) {
    return vrev64q_s32(x);
}
NOINLINE int32x4_t add_turned(int32x4_t x) {
    return vcaddq_rot90_s32(x, x);
}
NOINLINE float32x4_t complex_product(float32x4_t x) {
    return vcmulq_f32(x, x);
}
NOINLINE float32x4_t complex_accumulate(float32x4_t x) {
    return vcmlaq_f32(x, x, x);
}

int main(void) {
    const volatile int32_t *n = numbers;
    const volatile float *p = pairs;
    int32x4_t x = vld1q_s32(numbers + zero);
    float32x4_t z = vld1q_f32(pairs + zero);
    int32_t words[4];
    float reals[4];

    vst1q_s32(words, gather(vld1q_u32(picks + zero), table));
    if (words[0] != 17 || words[1] != 10 || words[2] != 15 || words[3] != 12)
        return 1;
    int64x2_t wide = doubled_squares(x);
    if (vgetq_lane_s64(wide, 0) != 18 || vgetq_lane_s64(wide, 1) != 9800000000)
        return 2;
    wide = squares(x);
    if (vgetq_lane_s64(wide, 0) != 2500000000 || vgetq_lane_s64(wide, 1) != 81)
        return 3;
    vst1q_s32(words, swap_pairs(x));
    for (int i = 0; i < 4; i++)
        if (words[i] != n[i ^ 1])
            return 4;
    vst1q_s32(words, add_turned(x));
    for (int i = 0; i < 4; i++)
        if (words[i] != (i & 1 ? n[i] + n[i - 1] : n[i] - n[i + 1]))
            return 5;
    vst1q_f32(reals, complex_product(z));
    for (int i = 0; i < 4; i++)
        if (reals[i] != p[i & 2] * p[i])
            return 6;
    vst1q_f32(reals, complex_accumulate(z));
    for (int i = 0; i < 4; i++)
        if (reals[i] != p[i] + p[i & 2] * p[i])
            return 7;
    return 0;
}
