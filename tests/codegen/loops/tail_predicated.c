// A masked loop loses its masks. An unsigned test for zero becomes WLSTP, with the vector set-up
// before it; a signed one can't, and stays in front of a DLSTP.
// RUN: mcc -O2 -S -o - %s | FileCheck %s --implicit-check-not=vctp --implicit-check-not=vpst
// RUN: mcc run -O2 %s

// CHECK-LABEL: raise:
// CHECK: vdup.16
// CHECK-NEXT: wlstp.16 lr, r1
// CHECK: letp lr
__attribute__((noinline)) void raise(short *a, unsigned n, short least) {
    for (unsigned i = 0; i < n; i++)
        a[i] = (short)((a[i] > least ? a[i] : least) + 1);
}

// CHECK-LABEL: triple:
// CHECK: cmp r1, #0
// CHECK: dlstp.32 lr, r1
// CHECK: letp lr
__attribute__((noinline)) void triple(int *a, int n) {
    for (int i = 0; i < n; i++)
        a[i] *= 3;
}

static volatile int counts[] = {0, -1, 5};

// CHECK-LABEL: main:
int main(void) {
    static short halves[8] = {1, 9, 1, 9, 1, 2, 2, 2};
    static int words[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    raise(halves, (unsigned)counts[0], 4);
    raise(halves, (unsigned)counts[2], 4);
    for (int i = 0; i < 3; i++)
        triple(words, counts[i]);
    return !(halves[0] == 5 && halves[3] == 10 && halves[4] == 5 && halves[5] == 2 &&
             words[0] == 3 && words[4] == 15 && words[5] == 6);
}
