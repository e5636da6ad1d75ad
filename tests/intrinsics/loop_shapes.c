// Each way of writing a `vctp` loop is tail-predicated, and touches just the elements that it did.
// RUN: mcc -O2 -S -o - %s | FileCheck %s --implicit-check-not=vctp --implicit-check-not=vpst
// RUN: mcc -Os -S -o - %s | FileCheck %s --implicit-check-not=vctp --implicit-check-not=vpst
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
#include <arm_mve.h>

#define KERNEL __attribute__((noipa)) void

__attribute__((always_inline)) static inline void bump(int32_t *a, mve_pred16_t p) {
    vst1q_p(a, vaddq_x(vld1q_z(a, p), 1, p), p);
}

// CHECK-LABEL: falling:
// CHECK: letp
KERNEL falling(int32_t *a, int n) {
    for (; n > 0; n -= 4, a += 4)
        bump(a, vctp32q(n));
}

// CHECK-LABEL: unguarded:
// CHECK: letp
KERNEL unguarded(int32_t *a, int n) {
    do {
        bump(a, vctp32q(n));
        a += 4;
        n -= 4;
    } while (n > 0);
}

// CHECK-LABEL: unguarded_by_cast:
// CHECK: letp
KERNEL unguarded_by_cast(int32_t *a, int count) {
    uint32_t n = count;
    do {
        bump(a, vctp32q(n));
        a += 4;
        n -= 4;
    } while ((int32_t)n > 0);
}

// CHECK-LABEL: unguarded_rising:
// CHECK: letp
KERNEL unguarded_rising(int32_t *a, int n) {
    int i = 0;
    do {
        bump(a + i, vctp32q(n - i));
        i += 4;
    } while (i < n);
}

// CHECK-LABEL: rising:
// CHECK: letp
KERNEL rising(int32_t *a, int n) {
    for (int i = 0; i < n; i += 4)
        bump(a + i, vctp32q(n - i));
}

// CHECK-LABEL: rising_unsigned:
// CHECK: letp
KERNEL rising_unsigned(int32_t *a, int count) {
    unsigned n = count < 0 ? 0 : count;
    for (unsigned i = 0; i < n; i += 4)
        bump(a + i, vctp32q(n - i));
}

// CHECK-LABEL: by_rounds:
// CHECK: letp
KERNEL by_rounds(int32_t *a, int n) {
    int rounds = (n + 3) / 4;
    for (int i = 0; i < rounds; i++, a += 4, n -= 4)
        bump(a, vctp32q(n));
}

// CHECK-LABEL: sum_of_zeroed:
// CHECK: letp
__attribute__((noipa)) int32_t sum_of_zeroed(const int32_t *a, int n) {
    int32_t sum = 0;
    for (; n > 0; n -= 4, a += 4)
        sum += vaddvq(vld1q_z(a, vctp32q(n)));
    return sum;
}

// CHECK-LABEL: main:
int main(void) {
    static void (*const kernels[])(int32_t *,
                                   int) = {unguarded, unguarded_by_cast, unguarded_rising, falling,
                                           rising,    rising_unsigned,   by_rounds};
    for (int k = 0; k < 7; k++) {
        for (int n = -5; n < 14; n++) {
            int32_t a[20] = {0};
            // A negative count turns every lane on.
            int touched = n >= 0 ? n : k < 3 ? 4 : 0;
            kernels[k](a, n);
            for (int i = 0; i < 20; i++)
                if (a[i] != (i < touched))
                    return 1 + k;
            if (sum_of_zeroed(a, 3) != (touched < 3 ? touched : 3))
                return 10;
        }
    }
    return 0;
}
