// GCC's code for an _Atomic float links with mcc's run time, and raises the right exceptions.
// RUN: arm-none-eabi-gcc -mcpu=cortex-m55 -mfloat-abi=hard -O1 -c %s -o %t.o
// RUN: mcc run %t.o
enum { DIVIDED_BY_ZERO = 2, INEXACT = 16, EVERY_FLAG = 31 };

static _Atomic float single = 1;
static _Atomic double wide = 1;
static volatile float zero;

static unsigned flags(void) {
    unsigned status;
    __asm__ volatile("vmrs %0, fpscr" : "=r"(status)::"memory");
    return status & EVERY_FLAG;
}

int main(void) {
    single += 1;
    if (flags() != 0)
        return 1;
    single /= zero;
    if (flags() != DIVIDED_BY_ZERO)
        return 2;
    wide /= 3;
    return flags() != (DIVIDED_BY_ZERO | INEXACT);
}
