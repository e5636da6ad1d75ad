// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
// RUN: mcc run -Os %s
/* A merging operation takes its inactive lanes from a value made before the loop, and the
   last result leaves the loop whole. A register copy placed under implicit tail predication
   moves only the active lanes, so the rest arrive stale. */
#include <arm_mve.h>

#define NOINLINE __attribute__((noinline))
static int32_t input[24], filler[4] = {-101, -202, -303, -404}, result[4], sums[4];
static volatile int length;

NOINLINE void last_block(int32_t *out, const int32_t *in, const int32_t *fill, int n) {
    int32x4_t spare = vld1q_s32(fill), last;
    do {
        mve_pred16_t live = vctp32q(n);
        int32x4_t x = vld1q_z_s32(in, live);
        last = vmulq_m_s32(spare, x, x, live);
        in += 4;
        n -= 4;
    } while (n > 0);
    vst1q_s32(out, last);
}

/* Two accumulators trade places every round, which forces whole-register copies. */
NOINLINE void swapping_sums(int32_t *out, const int32_t *in, const int32_t *fill, int n) {
    int32x4_t a = vld1q_s32(fill), b = vdupq_n_s32(7);
    for (; n > 0; n -= 4, in += 4) {
        mve_pred16_t live = vctp32q(n);
        int32x4_t next = vaddq_m_s32(b, b, vld1q_z_s32(in, live), live);
        b = a;
        a = next;
    }
    vst1q_s32(out, vsubq_s32(vshlq_n_s32(a, 1), b));
}

int main(void) {
    for (volatile int i = 0; i < 24; i++)
        input[i] = 3 * i + 2;
    for (int n = 1; n <= 21; n++) {
        length = n;
        last_block(result, input, filler, length);
        swapping_sums(sums, input, filler, length);
        for (volatile int lane = 0; lane < 4; lane++) {
            int at = (n - 1) / 4 * 4 + lane;
            if (result[lane] != (at < n ? input[at] * input[at] : filler[lane]))
                return 1;
            volatile int32_t a = filler[lane], b = 7;
            for (int base = 0; base < n; base += 4) {
                int32_t next = b + (base + lane < n ? input[base + lane] : 0);
                b = a;
                a = next;
            }
            if (sums[lane] != 2 * a - b)
                return 2;
        }
    }
    return 0;
}
