// A constant that supplies the lanes past the end is not made under the loop's mask.
// RUN: mcc run -O2 %s
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// CHECK: letp
#include <arm_mve.h>

__attribute__((noipa)) int32x4_t last_doubled(const int32_t *numbers, int count) {
    int32x4_t last;
    do {
        mve_pred16_t active = vctp32q(count);
        int32x4_t next = vld1q_z(numbers, active);
        last = vaddq_m(vdupq_n_s32(9), next, next, active);
        numbers += 4;
        count -= 4;
    } while (count > 0);
    return last;
}

int main(void) {
    static const int32_t numbers[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    int32x4_t last = last_doubled(numbers, 5);
    return !(last[0] == 10 && last[1] == 9 && last[3] == 9);
}
