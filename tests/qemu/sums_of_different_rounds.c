// Two sums stay apart if one is added to what the other was the last time that their loop ran.
// RUN: mcc run -O2 %s
#include "Inputs/expect.h"

enum { ROWS = 3, PAIRS = 30 };

NOINLINE void lagging(int *restrict out, const int (*restrict rows)[2 * PAIRS], int count) {
    int last_even = 0;
    for (int r = 0; r < count; r++) {
        int even = 0, odd = 0;
        for (int i = 0; i < PAIRS; i++) {
            even += rows[r][2 * i];
            odd += rows[r][2 * i + 1];
        }
        out[r] = last_even + odd;
        last_even = even;
    }
}

int main(void) {
    static int rows[ROWS][2 * PAIRS], out[ROWS];
    for (int r = 0; r < ROWS; r++)
        for (int i = 0; i < 2 * PAIRS; i++)
            rows[r][i] = (r + 1) * (i % 2 ? 100 : 1);
    lagging(out, rows, ROWS);
    EXPECT(out[0] == 3000 && out[1] == 6030 && out[2] == 9060);
    return 0;
}
