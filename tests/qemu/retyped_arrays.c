// A loop's stores may give allocated memory a new type, so vectors must keep its accesses in order.
// RUN: mcc run -O2 %s
// RUN: mcc run -O3 %s
#include <stdlib.h>

#include "Inputs/expect.h"

enum { COUNT = 40 };

NOINLINE void copy_and_reuse(const int *whole, float *real, int *restrict copy, int n) {
    for (int i = 0; i < n; i++) {
        int value = whole[i];
        real[i] = 1;
        copy[i] = value;
    }
}

NOINLINE void reuse_behind(float *real, const int *whole, int *restrict copy, int n) {
    for (int i = 0; i < n; i++) {
        real[i] = 1;
        copy[i] = whole[i];
    }
}

NOINLINE void store_twice(int *whole, float *real, int n) {
    for (int i = 0; i < n; i++) {
        whole[i] = i;
        real[i] = 2;
    }
}

NOINLINE void convert_downwards(const short *narrow, float *real, int n) {
    while (n--)
        real[n] = narrow[n];
}

NOINLINE int last_before_reuse(const int *whole, float *real, int n) {
    int value = 0;
    for (int i = 0; i < n; i++) {
        value = whole[i];
        real[i] = (float)value;
    }
    return value;
}

static void *numbered(void *block) {
    for (int i = 0; i <= COUNT; i++)
        ((int *)block)[i] = i;
    return block;
}

int main(void) {
    int copy[COUNT], *block = malloc((COUNT + 1) * sizeof(int));
    copy_and_reuse(numbered(block), (float *)block, copy, COUNT);
    for (int i = 0; i < COUNT; i++)
        EXPECT(copy[i] == i);
    reuse_behind(numbered(block), block + 1, copy, COUNT);
    for (int i = 0; i < COUNT; i++)
        EXPECT(copy[i] == i + 1);
    store_twice(block, (float *)block + 1, COUNT);
    for (int i = 0; i < COUNT; i++)
        EXPECT(block[i] == i);
    EXPECT(last_before_reuse(numbered(block), (float *)block, COUNT) == COUNT - 1);
    for (int i = 0; i < COUNT; i++)
        ((short *)block)[i] = (short)i;
    convert_downwards((short *)block, (float *)block, COUNT);
    for (int i = 0; i < COUNT; i++)
        EXPECT(((float *)block)[i] == (float)i);
    free(block);
    return 0;
}
