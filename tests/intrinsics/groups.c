// The vectors of a VLD2 or VLD4 stay where they are loaded, or else change places correctly.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// RUN: mcc run -O2 %s
#include <arm_mve.h>

// CHECK-LABEL: halve:
// CHECK: vld21.32 {{.*}}!
// CHECK-NOT: vmov q
// CHECK: vstrh.16
__attribute__((noipa)) void halve(const int32_t *in, int16_t *out, unsigned rounds) {
    int16x8_t halves;
    for (; rounds > 0; rounds--, in += 8, out += 8) {
        int32x4x2_t words = vld2q(in);
        halves = vshrnbq(halves, words.val[0], 1);
        halves = vshrntq(halves, words.val[1], 1);
        vst1q(out, halves);
    }
}

__attribute__((noipa)) int digits(int32x4_t a, int32x4_t b, int32x4_t c, int32x4_t d) {
    return a[0] * 1000 + b[0] * 100 + c[0] * 10 + d[0];
}

#define ORDER(a, b, c, d)                                                                          \
    do {                                                                                           \
        int32x4x4_t v = vld4q(words);                                                              \
        if (digits(v.val[a], v.val[b], v.val[c], v.val[d]) != a * 1000 + b * 100 + c * 10 + d)     \
            return __LINE__;                                                                       \
    } while (0)

int32_t words[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

int main(void) {
    ORDER(1, 0, 3, 2);
    ORDER(1, 2, 3, 0);
    ORDER(3, 0, 1, 2);
    ORDER(2, 0, 1, 3);
    ORDER(3, 3, 0, 1);
    int16_t out[16];
    halve(words, out, 2);
    for (int i = 0; i < 16; i++)
        if (out[i] != i / 2)
            return 1;
    return 0;
}
