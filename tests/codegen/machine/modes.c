// The hardware mode decides register classes and selection, and counted loops use LE in every mode.
// RUN: mcc -O2 -S -o - %s | FileCheck --check-prefixes=FLOAT-VECTOR,INT-VECTOR,FPU %s
// RUN: mcc -O2 -S -o - -mcpu=cortex-m55+nomve.fp %s \
// RUN:   | FileCheck --check-prefixes=FLOAT-SCALAR,INT-VECTOR,FPU %s
// RUN: mcc -O2 -S -o - -mcpu=cortex-m55+nomve %s \
// RUN:   | FileCheck --check-prefixes=FLOAT-SCALAR,INT-SCALAR,FPU --implicit-check-not='q0' %s
// RUN: mcc -O2 -S -o - -mcpu=cortex-m55+nofp %s \
// RUN:   | FileCheck --check-prefixes=FLOAT-SOFT,INT-VECTOR,SOFT --implicit-check-not='.f32 s' %s
// RUN: mcc -O2 --emit=mir %s | FileCheck --check-prefix=CLASS-FP %s
// RUN: mcc -O2 --emit=mir -mcpu=cortex-m55+nofp+nomve %s \
// RUN:   | FileCheck --check-prefix=CLASS-CORE --implicit-check-not=': {{[sdq] }}' %s

// FLOAT-VECTOR: vmul.f32 q
// FLOAT-VECTOR: letp
// FLOAT-SCALAR: vmul.f32 s
// FLOAT-SCALAR: le lr
// FLOAT-SOFT: bl __aeabi_fmul
void scale(float *a, float k, unsigned n) {
    for (unsigned i = 0; i < n; i++)
        a[i] *= k;
}

// INT-VECTOR: vadd.i32 q
// INT-VECTOR: letp
// INT-SCALAR-LABEL: offset:
// INT-SCALAR: le lr
void offset(int *a, int k, unsigned n) {
    for (unsigned i = 0; i < n; i++)
        a[i] += k;
}

// FPU: vadd.f64 d0
// SOFT: bl __aeabi_dadd
// CLASS-FP: @sum
// CLASS-FP: : d in d0
// CLASS-CORE: @sum
// CLASS-CORE: : gpr in r3 = entry
double sum(double a, double b) {
    return a + b;
}
