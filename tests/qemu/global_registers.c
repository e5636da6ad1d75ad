// A call or an `asm` may change a global register variable, so no copy of one outlasts them.
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
// RUN: mcc run -Os %s
#include "Inputs/expect.h"

#ifdef __clang__ // it has only the stack pointer as a global register
static int high, low, stack;
#else
register int high __asm__("r9"), low __asm__("r5"), stack __asm__("sp");
#endif
static volatile int yes = 1;

NOINLINE static void change(void) {
    high += 10;
    low += 10;
}

NOINLINE static void set_twice(int x) {
    high = x;
    change();
    high = x;
}

NOINLINE static void set_around_assembly(int x) {
    high = x;
    __asm__ volatile("add r9, #1" : : : "r9");
    high = x;
}

NOINLINE static int read_before(void) {
    int old = low;
    change();
    return old + 1;
}

NOINLINE static int read_for_one_way(void) {
    int old = high;
    change();
    if (yes)
        return old / yes;
    change();
    return 0;
}

NOINLINE static int by_sign_of_stack(int negative, int other) {
    return stack < 0 ? negative : other;
}

int main(void) {
    int saved_high = high, saved_low = low;
    set_twice(1);
    EXPECT(high == 1);
    set_around_assembly(2);
    EXPECT(high == 2 && read_for_one_way() == 2);
    low = 3;
    EXPECT(read_before() == 4 && low == 13 && by_sign_of_stack(5, 6) == 6);
    high = saved_high;
    low = saved_low;
    return 0;
}
