// IR that was printed for more hardware than is selected is refused, and leaves no output.
// RUN: rm -f %t.o && mcc -O2 --emit=ir %s -o %t.ir
// RUN: not mcc -c -mcpu=cortex-m55+nomve %t.ir -o %t.o 2>&1 | FileCheck %s --check-prefix=NOMVE
// NOMVE: error: '{{.*}}' in 'scale' needs a vector unit, which the selected hardware lacks
// NOMVE: error: 'pair_shl' in 'shift' needs 64-bit shifts
// RUN: not mcc -c -mcpu=cortex-m55+nomve.fp %t.ir -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=INTEGER --implicit-check-not=error:
// INTEGER: error: 'fmul' in 'scale' needs floating-point vectors
// RUN: sed s/fmul/fdiv/ %t.ir | not mcc -c -xir - -o %t.o 2>&1 | FileCheck %s --check-prefix=FDIV
// FDIV: error: no vector instruction does this 'fdiv' in 'scale'
// RUN: not test -e %t.o
void scale(float *x, float gain, int n) {
    for (int i = 0; i < n; i++)
        x[i] *= gain;
}

long long shift(long long x, int count) {
    return x << count;
}
