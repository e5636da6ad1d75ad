// A vector access may reach past a small array, and still sees and changes its elements.
// RUN: mcc run -O2 %s
#include <arm_mve.h>

int main(void) {
    volatile int two = 2;
    int32_t a[2] = {3, 4}, b[2] = {0, 0};
    mve_pred16_t p = vctp32q(two);
    vst1q_p(b, vld1q_z(a, p) * 2, p);
    return b[0] != 6 || b[1] != 8;
}
