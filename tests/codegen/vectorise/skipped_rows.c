// Rows that a nest skips may seem to lie beyond all memory, and must not hide those that overlap.
// RUN: mcc run -O2 %s
#include <stdint.h>

enum { STRIDE = 1 << 14, ROWS = (1 << 16) + 1, WIDTH = 8 };

__attribute__((noinline)) void sum_rows(uint32_t *y, const uint32_t *x, int rows, int used,
                                        int width) {
    for (int i = 0; i < rows; i++)
        if ((i & 0xfffff) < used)
            for (int k = 0; k < width; k++)
                y[i * STRIDE] += x[i * 2 * STRIDE + k];
}

uint32_t pool[3 * STRIDE];

int main(void) {
    uint32_t *second_row = &pool[2 * STRIDE];
    for (int k = 0; k < WIDTH; k++)
        second_row[k] = 1;
    // The second sum is kept in the last element of its own row.
    sum_rows(&pool[STRIDE + WIDTH - 1], pool, ROWS, 2, WIDTH);
    return second_row[WIDTH - 1] != 2 * WIDTH;
}
