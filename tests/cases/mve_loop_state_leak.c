// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
// RUN: mcc run -Os %s
/* Tail predication is processor state. Leaving such a loop early without clearing it, or
   calling out of it, masks unrelated vector code and makes the next plain loop end fault.
   A loop that should not run at all must not run once with a huge count either. */
#include <arm_mve.h>

#define NOINLINE __attribute__((noinline))
static int32_t input[32], output[32], snapshot[4];
static volatile int length, rounds = 3;
static volatile uint32_t noise;

/* A counted scalar loop and a whole-vector store: both need tail predication off. */
NOINLINE int bystander(int32_t mark) {
    for (int i = rounds; i > 0; i--)
        noise = noise * 5 + 1;
    vst1q_s32(snapshot, vdupq_n_s32(mark));
    return ((volatile int32_t *)snapshot)[3] == mark;
}

NOINLINE int copy_until_negative(int32_t *out, const int32_t *in, int n) {
    for (int done = 0; n > 0; n -= 4, done += 4) {
        mve_pred16_t live = vctp32q(n);
        int32x4_t x = vld1q_z_s32(in + done, live);
        if (vminvq_p_s32(0, x, live) < 0)
            return done;
        vst1q_p_s32(out + done, x, live);
    }
    return -1;
}

NOINLINE int copy_and_report(int32_t *out, const int32_t *in, int n) {
    int good = 0;
    for (; n > 0; n -= 4, in += 4, out += 4) {
        mve_pred16_t live = vctp32q(n);
        int32x4_t x = vld1q_z_s32(in, live);
        good += bystander(n);
        vst1q_p_s32(out, vnegq_s32(x), live);
    }
    return good;
}

NOINLINE int count_rounds(int32_t *out, int n) {
    int count = 0;
    for (; n > 0; n -= 4, out += 4, count++)
        vst1q_p_s32(out, vdupq_n_s32(0), vctp32q(n));
    return count;
}

int main(void) {
    volatile int32_t *in = input, *out = output;

    for (int n = -5; n <= 21; n++) {
        int vectors = n > 0 ? (n + 3) / 4 : 0;
        length = n;
        for (int i = 0; i < 32; i++) {
            in[i] = i == n - 1 ? -1 : i + 1;
            out[i] = 999;
        }
        if (copy_until_negative(output, input, length) != (n > 0 ? (n - 1) / 4 * 4 : -1))
            return 1;
        if (!bystander(100 + n))
            return 2;
        if (copy_and_report(output, input, length) != vectors)
            return 3;
        for (int i = 0; i < 32; i++)
            if (out[i] != (i < n ? -in[i] : 999))
                return 4;
        if (count_rounds(output, length) != vectors || !bystander(200 + n))
            return 5;
        for (int i = 0; i < 32; i++)
            if (out[i] != (i < n ? 0 : 999))
                return 6;
    }
    return 0;
}
