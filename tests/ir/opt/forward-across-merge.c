// A load after a merge takes what each side stored.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s --implicit-check-not=load
// CHECK: return
void note(void);
int f(int *p, int c) {
    if (c) {
        note();
        *p = 1;
    } else {
        *p = 2;
    }
    return *p;
}
