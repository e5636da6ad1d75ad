// A store gives allocated memory a new type, so stores of different types keep their order.
// RUN: mcc run -O2 %s
// RUN: mcc run -Os %s
#include "Inputs/expect.h"

NOINLINE void borrow(int *tag, float *sample) {
    int saved = *tag;
    *sample = 0.5F;
    *tag = saved;
}

NOINLINE void tag_then_fill(int *tag, float *samples, int n) {
    for (int i = 0; i < n; i++) {
        *tag = i;
        samples[i] = 0.25F;
    }
}

int main(void) {
    void *block = malloc(16);
    EXPECT(block);
    *(int *)block = 9;
    borrow(block, block);
    EXPECT(*(int *)block == 9);
    tag_then_fill((int *)block + 2, block, 3);
    EXPECT(((float *)block)[2] == 0.25F);
    free(block);
    return 0;
}
