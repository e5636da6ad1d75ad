// At -Os a loop is vectorised only if its code does not grow.
// RUN: mcc -Os -S -o - %s | FileCheck %s

// CHECK-LABEL: shrinks:
// CHECK: vqadd.s16
// CHECK: letp
void shrinks(short *restrict x, const short *y, unsigned n) {
    for (unsigned i = 0; i < n; i++) {
        int sum = x[i] + y[i];
        x[i] = (short)(sum > 32767 ? 32767 : sum < -32768 ? -32768 : sum);
    }
}

// CHECK-LABEL: would_need_a_copy:
// CHECK-NOT: letp
void would_need_a_copy(short *x, const short *y, unsigned n) {
    for (unsigned i = 0; i < n; i++)
        x[i] = (short)(x[i] + y[i]);
}
