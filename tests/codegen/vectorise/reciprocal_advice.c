// --explain advises -freciprocal-math only where the loop would then be vectorised.
// RUN: mcc --explain -S -o /dev/null %s 2>&1 | FileCheck %s --check-prefixes=CHECK,HELPS
// RUN: mcc --explain -fdenormal-fp-math=ieee -S -o /dev/null %s 2>&1 \
// RUN:     | FileCheck %s --check-prefix=IEEE --implicit-check-not="would help"
// RUN: mcc --explain -march=armv8.1-m.main+mve+fp.dp -S -o /dev/null %s 2>&1 \
// RUN:     | FileCheck %s --check-prefix=INTEGER --implicit-check-not="would help"
// RUN: mcc --explain -freciprocal-math -S -o /dev/null %s 2>&1 \
// RUN:     | FileCheck %s --check-prefixes=CHECK,TAKEN

// HELPS: remark: not vectorised: {{.*}}; -freciprocal-math would help
// IEEE: remark: not vectorised: vectors flush subnormal floats
// INTEGER: remark: not vectorised
// TAKEN: remark: vectorised
void by_float(float *x, float divisor, int n) {
    for (int i = 0; i < n; i++)
        x[i] /= divisor;
}

// CHECK: remark: not vectorised: it computes in double precision, which vectors lack{{$}}
void by_double(float *x, double divisor, int n) {
    for (int i = 0; i < n; i++)
        x[i] = (float)(x[i] / divisor);
}
