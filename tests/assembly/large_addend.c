// The addend of MOVW and MOVT is a signed halfword. A larger one is refused, and never wraps.
// RUN: mcc run -O2 -DADDEND=32767 %s
// RUN: not mcc -O2 -DADDEND=32768 -c -o %t.o %s 2>&1 | FileCheck %s
// CHECK: has an address that only GNU as takes
char area[40000];

int main(void) {
    char *at;
    __asm__("movw %0, #:lower16:area+%c1\n movt %0, #:upper16:area+%c1" : "=r"(at) : "i"(ADDEND));
    return at != area + ADDEND;
}
