// Atomic objects and builtins of up to a word read, modify and write as they should.
// RUN: mcc --interpret %s
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
#include "Inputs/expect.h"

typedef struct {
    short x, y;
} Pair;

static _Atomic int counter = 0x7fffffff;
static _Atomic unsigned char byte = 250;
static _Atomic _Bool flag;
static _Atomic float level = 1.5F;
static _Atomic Pair pair;
static int cells[4], *_Atomic cursor = cells;

int main(void) {
    EXPECT(counter++ == 0x7fffffff && counter < 0);
    counter = 7;
    counter *= 1.5;
    byte += 10;
    byte <<= 1;
    flag |= 4;
    level *= 3;
    cursor++;
    cursor++;
    cursor++;
    EXPECT(counter == 10 && ++byte == 9 && flag == 1 && level-- == 4.5F && level == 3.5F);
    cursor--;
    EXPECT(cursor == cells + 2);
    pair = (Pair){1, -2};
    Pair copy = pair;
    EXPECT(copy.x == 1 && copy.y == -2);

    short half = -3, expected = 5;
    EXPECT(!__atomic_compare_exchange_n(&half, &expected, 9, 0, __ATOMIC_SEQ_CST, 0));
    EXPECT(expected == -3 && __atomic_compare_exchange_n(&half, &expected, 9, 0, 0, 0));
    EXPECT(__atomic_fetch_nand(&half, 3, __ATOMIC_ACQ_REL) == 9 && half == -2);
    EXPECT(__atomic_sub_fetch(&half, 4, __ATOMIC_RELAXED) == -6);
    EXPECT(__atomic_exchange_n(&half, 1, __ATOMIC_ACQUIRE) == -6);
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    EXPECT(__sync_val_compare_and_swap(&half, 1, 2) == 1 && __sync_or_and_fetch(&half, 4) == 6);
    EXPECT(__atomic_load_n(&half, __ATOMIC_ACQUIRE) == 6);
    return 0;
}
