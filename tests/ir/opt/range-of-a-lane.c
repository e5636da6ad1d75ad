// A mask that bounds one lane of a vector says nothing of another.
// RUN: mcc run -O2 %s
#include <arm_mve.h>

__attribute__((noinline)) int second_is_small(uint32x4_t v) {
    uint32x4_t second = vdupq_n_u32(vgetq_lane_u32(v, 1));
    uint32x4_t chosen = vpselq(second, vdupq_n_u32(0), vcmphiq(vdupq_n_u32(10), v));
    return vgetq_lane_u32(chosen, 0) < 10;
}

int main(void) {
    return second_is_small((uint32x4_t){1, 50, 0, 0});
}
