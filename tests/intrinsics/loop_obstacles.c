// A loop that tail predication would change keeps its `vctp`, and --explain says why.
// RUN: mcc -O2 --explain -S -o %t.s %s 2>&1 | FileCheck %s
// RUN: not grep letp %t.s
// RUN: mcc run -O2 %s
#include <arm_mve.h>

#define KERNEL __attribute__((noipa))

KERNEL void stops_early(int32_t *a, int n) {
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} not tail-predicated: it may not end just when the count
    for (; n > 1; n -= 4, a += 4)
        vst1q_p(a, vdupq_n_s32(1), vctp32q(n));
}

KERNEL int32_t sums_all_lanes(const int32_t *a, int n) {
    int32_t sum = 0;
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} not tail-predicated: a store or reduction is not under
    do {
        sum += vaddvq(vld1q_z(a, vctp32q(n)) + 1);
        a += 4;
        n -= 4;
    } while (n > 0);
    return sum;
}

KERNEL void swaps_lanes(int32_t *a, int n) {
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} not tail-predicated: an instruction mixes lanes
    for (; n > 0; n -= 4, a += 4)
        vst1q_p(a, vrev64q(vld1q(a)), vctp32q(n));
}

KERNEL int32x4_t keeps_last(const int32_t *a, int n) {
    int32x4_t last = {0};
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} not tail-predicated: a vector or predicate that outlives it
    for (; n > 0; n -= 4, a += 4)
        last += vld1q_z(a, vctp32q(n)) + 1;
    return last;
}

int main(void) {
    int32_t a[8] = {0};
    stops_early(a, 5);
    if (a[3] != 1 || a[4] != 0 || sums_all_lanes(a, 5) != 12 || sums_all_lanes(a, 0) != 4)
        return 1;
    a[5] = 7;
    swaps_lanes(a, 5);
    return a[4] != 7 || keeps_last(a, 5)[1] != 3;
}
