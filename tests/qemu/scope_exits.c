// Every way out of a scope runs its cleanups, innermost first, and frees its variable arrays.
// RUN: mcc --interpret %s
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
#include "Inputs/expect.h"

#include <stdint.h>

static int trace;
static volatile int length = 1000;
static void *volatile seen;

static void record(const int *digit) {
    trace = trace * 10 + *digit;
}

#define GUARD(name, digit) __attribute__((cleanup(record))) int name = digit

NOINLINE static int leave(int way) {
    trace = 0;
    GUARD(outer, 1);
    for (int i = 0; i < 2; i++) {
        GUARD(middle, 2);
        {
            GUARD(inner, 3);
            if (way == 0)
                break;
            if (way == 1)
                continue;
            if (way == 2)
                goto done;
            if (way == 3)
                return trace + 7;
        }
        trace = trace * 10 + 4;
    }
done:
    return trace;
}

// Together these arrays are far larger than the stack.
NOINLINE static int churn(void) {
    int rounds = 0;
again:;
    int first[length];
    first[length - 1] = rounds;
    seen = first;
    for (int i = 0; i < 3; i++) {
        char second[length];
        seen = second;
        if (i == 1)
            continue;
    }
    if (++rounds < 3000)
        goto again;
    return first[length - 1];
}

NOINLINE static int corner(int rows, int columns, int grid[rows][columns]) {
    return grid[rows - 1][columns - 1] + (int)sizeof *grid;
}

int main(void) {
    EXPECT(leave(0) == 32 && trace == 321);
    EXPECT(leave(1) == 3232 && leave(2) == 32 && leave(4) == 342342);
    EXPECT(leave(3) == 7 && trace == 321);
    EXPECT(churn() == 2999);

    int n = length / 250, grid[n][n + 1], (*row)[n + 1] = grid;
    grid[3][4] = 5;
    row += 3;
    n = 100;
    EXPECT(corner(4, 5, grid) == 25 && row - grid == 3 && (*row)[4] == 5 && sizeof grid == 80);

    _Alignas(64) char fixed[3];
    _Alignas(32) char varying[n];
    seen = fixed;
    EXPECT((uintptr_t)seen % 64 == 0);
    seen = varying;
    EXPECT((uintptr_t)seen % 32 == 0);
    char *a = __builtin_alloca(n), *b = __builtin_alloca(n);
    a[0] = a[99] = 1;
    b[0] = b[99] = 2;
    EXPECT(a[0] + a[99] == 2);
    return 0;
}
