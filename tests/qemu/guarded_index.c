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

int main(void) {
    EXPECT(look_up(20, 20, 1) == 7);
    for (unsigned i = 1; i < 16; i++)
        EXPECT(look_up(~0u, i << 28, 0) == 0);
    return 0;
}
