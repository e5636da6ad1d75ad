// Sums that share a vector round once where the source calls `fmaf`, whatever may be contracted.
// RUN: mcc -O2 -ffp-contract=off -S -o - %s | FileCheck %s
// RUN: mcc run -O2 -ffp-contract=off %s -lm
// RUN: mcc run -O2 -DMAY_CONTRACT %s -lm
#include <math.h>

#define SUMS(name, first, second, third, fourth)                                                   \
    __attribute__((noinline)) void name(float *restrict out, const float *x, float k, int n) {     \
        float a = -1, b = -1, c = -1, d = -1;                                                      \
        for (int i = 0; i < n; i++, x += 4) {                                                      \
            a = first, b = second, c = third, d = fourth;                                          \
            for (int j = 0; j < 4; j++)                                                            \
                out[4 * i + j + 2] = x[j] + 1;                                                     \
        }                                                                                          \
        out[0] = a + c + d;                                                                        \
        out[1] = b;                                                                                \
    }

// CHECK-LABEL: {{^}}all_fused:
// CHECK: vfma.f32 q
// CHECK: letp
// CHECK: .size
SUMS(all_fused, fmaf(x[0], k, a), fmaf(x[1], k, b), fmaf(x[2], k, c), fmaf(x[3], k, d))
SUMS(invariant, fmaf(k, k, a), fmaf(k, k, b), fmaf(k, k, c), fmaf(k, k, d))
SUMS(one_plain, fmaf(x[0], k, a), b + x[1] * k, fmaf(x[2], k, c), fmaf(x[3], k, d))

#define FACTOR (1 + 0x1p-12F)
#define FUSED (0x1p-11F + 0x1p-24F)

float factors[4] = {FACTOR, FACTOR, FACTOR, FACTOR}, results[6];

int main(void) {
    all_fused(results, factors, factors[0], 1);
    if (results[0] != 3 * FUSED || results[1] != FUSED)
        return 1;
    invariant(results, factors, factors[0], 1);
    if (results[0] != 3 * FUSED || results[1] != FUSED)
        return 2;
    one_plain(results, factors, factors[0], 1);
#ifndef MAY_CONTRACT
    if (results[1] != 0x1p-11F)
        return 3;
#endif
    return results[0] != 3 * FUSED;
}
