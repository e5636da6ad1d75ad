// Loops in which a round's result is the address that a later round reads, or stores.
// RUN: mcc run -O2 %s
// RUN: mcc run -Os %s
#include <stdint.h>

#include "Inputs/expect.h"

NOINLINE uint8_t walk(const uint8_t *restrict table, const uint8_t *restrict input, int n) {
    uint8_t state = 0;
    for (int i = 0; i < n; i++)
        state = table[state ^ input[i]];
    return state;
}

NOINLINE void walk_crosswise(const int *restrict table, int *restrict out, int n) {
    int a = 1, b = 2;
    for (int i = 0; i < n; i++) {
        int next = table[b];
        b = table[a];
        out[i] = a = next;
    }
}

NOINLINE void chain(void **nodes, int n) {
    for (; n > 0; n--, nodes++)
        *nodes = nodes + 1;
}

int main(void) {
    static uint8_t successor[256], zeros[21];
    static int doubled[64], out[5];
    static void *nodes[7];
    for (int i = 0; i < 256; i++)
        successor[i] = (uint8_t)(i + 3);
    for (int i = 0; i < 64; i++)
        doubled[i] = i * 2;
    EXPECT(walk(successor, zeros, 21) == 63);
    walk_crosswise(doubled, out, 5);
    EXPECT(out[0] == 4 && out[1] == 4 && out[2] == 16 && out[3] == 16 && out[4] == 64);
    chain(nodes, 6);
    EXPECT(nodes[0] == &nodes[1] && nodes[5] == &nodes[6] && !nodes[6]);
    return 0;
}
