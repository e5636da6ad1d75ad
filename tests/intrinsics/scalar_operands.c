// A float that only vector instructions compute with goes round its loop in a core register.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// RUN: mcc run -O2 %s
#include <arm_mve.h>

// CHECK-LABEL: feed_back:
// CHECK-NOT: vldr s
// CHECK-NOT: vstr s
// CHECK-LABEL: main:
__attribute__((noipa)) void feed_back(float *x, float *state, int rounds) {
    float last = state[0], before = 0;
    for (; rounds > 0; rounds--, x += 4) {
        float32x4_t y = vfmaq(vld1q(x) + before, vld1q(x), last);
        vst1q(x, y);
        before = last;
        last = y[3];
    }
    state[0] = last;
    state[1] = before;
}

int main(void) {
    float x[8] = {1, 1, 1, 1, 2, 2, 2, 2}, state[2] = {3, 0};
    feed_back(x, state, 2);
    return state[0] != 13 || state[1] != 4;
}
