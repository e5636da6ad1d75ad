// --check-passes follows a program, or its functions, through every IR pass, and leaves the code alone.
// RUN: mcc -O2 -S -o %t.s %s
// RUN: mcc -O2 --check-passes -S -o - %s 2> %t.log | diff %t.s -
// RUN: FileCheck %s --check-prefix=FUNCTIONS < %t.log
// FUNCTIONS: remark: passes can't be checked on 'wait' with generated arguments: assembly can't be
// FUNCTIONS: remark: no fault in {{[0-9]+}} IR passes, by 36 runs of 2 functions
// RUN: mcc -O2 -mfloat-abi=soft -fstack-protector-all --check-passes -c -o %t.o %s 2>&1 |\
// RUN:     FileCheck %s --check-prefix=FUNCTIONS
// RUN: mcc -O3 --check-passes -DMAIN -c -o %t.o %s 2>&1 | FileCheck %s --check-prefix=MAIN
// MAIN: remark: no fault in {{[0-9]+}} IR passes, by running 'main'
// RUN: mcc -O2 --check-passes -DFUSE -c -o %t.o %s 2>&1 | FileCheck %s --check-prefix=FUSE
// FUSE: remark: pass 'contract' changed the result of 'error', but may
#include <stdlib.h>

long long dot(const short *a, const short *b, int n) {
    long long sum = 0;
    for (int i = 0; i < n; i++)
        sum += a[i] * b[i];
    return sum;
}

double half(double x, long long y) {
    return x / 2 + y;
}

void wait(void) {
    __asm__("wfi");
}

#ifdef FUSE
float error(float x) {
    return x / 3 * 3.1f - x;
}
#endif

#ifdef MAIN
int main(void) {
    short *a = malloc(11 * sizeof *a);
    for (int i = 0; i < 11; i++)
        a[i] = i;
    int sum = dot(a, a, 11);
    free(a);
    return sum;
}
#endif
