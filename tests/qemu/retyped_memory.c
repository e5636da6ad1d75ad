// A store gives allocated memory a new type, so no earlier access may move past it.
// RUN: mcc run -O2 %s
// RUN: mcc run -Os %s
#include <stdlib.h>
#include <string.h>

#include "Inputs/expect.h"

NOINLINE void restore(int *whole, float *real) {
    int old = *whole;
    *real = 1;
    *whole = old;
}

NOINLINE void slow_then_quick(int *whole, float *real, int a, float b) {
    *whole = a * a * a / 7;
    *real = b;
}

NOINLINE void in_turns(int *whole, float *real, int n) {
    for (int i = 0; i < n; i++) {
        *whole = i;
        real[i & 1] = 2;
    }
}

NOINLINE float take_and_release(const float *item, void **link, void *head, int is_wanted) {
    float value = *item;
    *link = head;
    return is_wanted ? value / is_wanted : 0;
}

NOINLINE int retype_in_place(int *whole, float *real, void *either) {
    int bits;
    *whole = 1;
    *real = 2;
    memcpy(&bits, either, sizeof bits);
    *(int *)either = bits;
    return *whole;
}

int main(void) {
    void *block = malloc(8);
    *(int *)block = 5;
    restore(block, block);
    EXPECT(*(int *)block == 5);
    slow_then_quick(block, block, 3, 4);
    EXPECT(*(float *)block == 4);
    in_turns(block, block, 3);
    EXPECT(*(float *)block == 2);
    EXPECT(take_and_release(block, block, NULL, 1) == 2);
    EXPECT(retype_in_place(block, block, block) == 0x40000000);
    free(block);
    return 0;
}
