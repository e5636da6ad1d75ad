// An early-clobbered operand that is also an input may be in a named register, or in a pair.
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
int main(void) {
    register int sum __asm__("r2") = 5;
    long long wide = 0x1ffffffff;
    __asm__("add %0, %1\n add %0, %1" : "+&r"(sum) : "r"(5));
    int total = sum;
    __asm__("adds %Q0, %1\n adc %R0, %1" : "+&r"(wide) : "r"(1) : "cc");
    return !(total == 15 && wide == 0x300000000);
}
