// --explain says what became of each loop, in the source's own names, and what would help.
// RUN: mcc --explain -S -o /dev/null %s 2>&1 | FileCheck %s --implicit-check-not=remark:
// RUN: mcc --explain=json -S -o /dev/null %s 2>&1 | python3 -m json.tool --json-lines \
// RUN:     | FileCheck %s --check-prefix=JSON
// RUN: mcc --explain -fno-tree-vectorize -S -o /dev/null %s 2>&1 \
// RUN:     | FileCheck %s --check-prefix=OFF --implicit-check-not="remark: vectorised"
// OFF: not vectorised: -fno-tree-vectorize is given

// JSON: "function": "gain",
// JSON: "advice": "'restrict' on 'dst'",
// JSON: "lanes": 8,
// JSON: "vectorised": true
void gain(short *dst, const short *src, int n) {
    // CHECK: explain.c:[[@LINE+2]]:5: remark: vectorised, 8 lanes, tail-predicated, about 0.
    // CHECK-SAME: overlap is tested at run time; 'restrict' on 'dst' would help
    for (int i = 0; i < n; i++)
        dst[i] = (short)(src[i] * 3);
}

void vouched_for(short *dst, const short *src, int n) {
    // CHECK: remark: vectorised, 8 lanes, {{.*}} an element{{$}}
#pragma GCC ivdep
    for (int i = 0; i < n; i++)
        dst[i] = (short)(src[i] * 3);
}

void forbidden(short *x, int n) {
    // CHECK: remark: not vectorised: a pragma forbids it
#pragma GCC novector
    for (int i = 0; i < n; i++)
        x[i] ^= 1;
}

float add_up(const float *x, int n) {
    float total = 0;
    // CHECK: remark: not vectorised: the float sum 'total' must be added in order
    // CHECK-SAME: -fassociative-math would help
    for (int i = 0; i < n; i++)
        total += x[i];
    return total;
}

__attribute__((noinline)) int halve(int sample) {
    return sample / 2;
}

void halve_all(int *x, int n) {
    // CHECK: remark: not vectorised: it calls 'halve'; letting it be inlined would help
    for (int i = 0; i < n; i++)
        x[i] = halve(x[i]);
}

void roots(float *x, int n) {
    // CHECK: remark: not vectorised: it calls 'sqrtf', which has no vector form{{$}}
    for (int i = 0; i < n; i++)
        x[i] = __builtin_sqrtf(x[i]);
}

void decay(float *x, float rate, int n) {
    // CHECK: remark: not vectorised: it calls 'expf'; moving the call out would help
    for (int i = 0; i < n; i++)
        x[i] *= __builtin_expf(rate);
}

void histogram(unsigned *counts, const unsigned char *restrict x, int n) {
    // CHECK: remark: not vectorised: rounds may depend on each other through 'counts'
    for (int i = 0; i < n; i++)
        counts[x[i]]++;
}

void divide_widely(int *x, long long by, int n) {
    // CHECK: remark: not vectorised: it divides 64-bit numbers
    for (int i = 0; i < n; i++)
        x[i] = (int)(x[i] / by);
}

void track_peak(short *peak, const short *restrict x, int n) {
    // CHECK: remark: not vectorised: some rounds store to the same place in 'peak'; a local variable
    for (int i = 0; i < n; i++)
        if (x[i] > *peak)
            *peak = x[i];
}
