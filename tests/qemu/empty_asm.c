// An asm statement with no instructions passes its operands through, whatever their types.
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
#include "Inputs/expect.h"

int main(void) {
    signed char small = -3;
    long long wide = -0x123456789LL;
    float single = 1.5F;
    double real = 2.5;
    int cell = 4, *pointer = &cell, copy;
    struct {
        unsigned bits : 5;
    } field = {21};
    __asm__("" : "+r"(small), "+r"(wide), "+r"(single), "+r"(pointer), "+r"(field));
    __asm__ volatile("" : "+w"(real), "+t"(single), "+m"(cell) : "i"(3), "g"(cell) : "cc", "r4");
    __asm__("" : [out] "=&r"(copy) : "[out]"(cell + 1), "m"(wide) : "memory");
    EXPECT(small == -3 && wide == -0x123456789LL && single == 1.5F && real == 2.5);
    EXPECT(*pointer == 4 && copy == 5 && field.bits == 21);
    return 0;
}
