// Assembly in front of a tail-predicated loop runs before the loop's start: its vector instructions
// are not masked, and it neither sees nor spoils the element size in FPSCR.
// RUN: mcc run -O2 %s
// RUN: mcc run -Os %s
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// CHECK-COUNT-3: letp
#include "../qemu/Inputs/expect.h"

enum { FLUSH_TO_ZERO = 1 << 24, ELEMENT_SIZE = 7 << 16 };

static inline unsigned get_fpscr(void) {
    unsigned bits;
    __asm__ volatile("vmrs %0, fpscr" : "=r"(bits));
    return bits;
}

static inline void set_fpscr(unsigned bits) {
    __asm__ volatile("vmsr fpscr, %0" : : "r"(bits) : "memory");
}

static inline void triple(int *numbers, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        numbers[i] *= 3;
}

NOINLINE void set_and_restore(int *numbers, unsigned count) {
    if (count) {
        unsigned old = get_fpscr();
        set_fpscr(old | FLUSH_TO_ZERO);
        triple(numbers, count);
        set_fpscr(old);
    }
}

NOINLINE void set_first(int *numbers, unsigned count, unsigned mode) {
    if (count) {
        set_fpscr(mode);
        triple(numbers, count);
    }
}

NOINLINE void fill_first(int *numbers, unsigned count, int (*ones)[4]) {
    if (count) {
        __asm__ volatile("vmov.i32 q3, #1\n vstrw.32 q3, %0" : "=m"(*ones) : : "q3");
        triple(numbers, count);
    }
}

int main(void) {
    static int numbers[4] = {1, 1, 1, 1}, ones[4];
    unsigned mode = get_fpscr();
    set_and_restore(numbers, 3);
    EXPECT(((get_fpscr() ^ mode) & ELEMENT_SIZE) == 0);
    set_first(numbers, 2, mode);
    fill_first(numbers, 1, &ones);
    EXPECT(numbers[0] == 27 && numbers[1] == 9 && numbers[2] == 3 && numbers[3] == 1);
    EXPECT(ones[3] == 1);
    return 0;
}
