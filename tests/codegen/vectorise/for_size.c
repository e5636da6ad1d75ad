// At -Os a loop is vectorised only if its code does not grow.
// RUN: mcc -Os -S -o - %s | FileCheck %s

// CHECK-LABEL: shrinks:
// CHECK: vqadd.s32
// CHECK: letp
void shrinks(int *restrict x, const int *y, unsigned n) {
    for (unsigned i = 0; i < n; i++) {
        long long sum = (long long)x[i] + y[i];
        x[i] = (int)(sum > 2147483647 ? 2147483647 : sum < -2147483648 ? -2147483648 : sum);
    }
}

// CHECK-LABEL: would_grow:
// CHECK-NOT: letp
void would_grow(short *x, unsigned n) {
    for (unsigned i = 0; i < n; i++)
        x[i] = (short)((x[i] & 0x1234) | 0x4321);
}

// CHECK-LABEL: would_need_a_copy:
// CHECK-NOT: letp
void would_need_a_copy(short *x, const short *y, unsigned n) {
    for (unsigned i = 0; i < n; i++)
        x[i] = (short)(x[i] + y[i]);
}
