// An index that is in bounds only because a guarded sum can't overflow must stay behind that guard.
// RUN: mcc run -O2 %s
#include <stdint.h>

#include "Inputs/expect.h"

uint8_t table[16] = {[15] = 7};

NOINLINE int look_up(unsigned a, unsigned b, int is_small) {
    int x = a >> 1, y = b >> 1, found = 0;
    if (is_small) {
        int sum = x + y;
        found = table[sum > 15 ? 15 : sum];
    }
    return found;
}

// Only after inlining is it known that neither term is negative.
static inline void mark(uint8_t *restrict marks, int x, int y, int n) {
    for (int i = 0; i < n; i++) {
        int found = 0;
        if (marks[i]) {
            int sum = x + y;
            sum = sum < 0 ? 0 : sum;
            found = table[sum > 15 ? 15 : sum];
        }
        marks[i] = found;
    }
}

NOINLINE void mark_halves(uint8_t *restrict marks, unsigned a, unsigned b, int n) {
    mark(marks, a >> 1, b >> 1, n);
}

int main(void) {
    uint8_t marks[4] = {0};
    mark_halves(marks, ~0u, 0xd0000000, 4);
    EXPECT(marks[3] == 0);
    EXPECT(look_up(20, 20, 1) == 7);
    for (unsigned i = 1; i < 16; i++)
        EXPECT(look_up(~0u, i << 28, 0) == 0);
    return 0;
}
