// Loads that skip elements read nothing beyond the last one that the loop needs. The interpreter
// checks each access against its allocation.
// RUN: mcc -O2 --interpret %s
#include "Inputs/expect.h"

#include <stdint.h>
#include <stdlib.h>

NOINLINE static void blend(uint8_t *restrict out, const uint8_t *restrict in, int n) {
    for (int i = 0; i < n; i++)
        out[i] = (in[2 * i] + in[2 * i + 2]) * 37 >> 3;
}

int main(void) {
    for (int n = 1; n < 40; n++) {
        uint8_t *in = malloc(2 * n + 1), *out = malloc(n);
        for (int i = 0; i <= 2 * n; i++)
            in[i] = i;
        blend(out, in, n);
        EXPECT(out[n - 1] == (uint8_t)((4 * n - 2) * 37 >> 3));
    }
}
