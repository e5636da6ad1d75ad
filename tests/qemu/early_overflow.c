// A sum that is worked out ahead of its condition may overflow where the program would not have
// reached it. Nothing else may then rest on its having stayed in range.
// RUN: mcc run -O1 %s
// RUN: mcc run -O2 %s
// RUN: mcc run -Os %s
#include "Inputs/expect.h"

#define OPAQUE __attribute__((noipa))

static int numbers[100];

// The counter ends at the same sum as the index starts from.
OPAQUE int counter_passes_sign(unsigned x, unsigned y, const char *wanted, int *restrict out) {
    int start = (int)(x >> 1), count = (int)(y & 63), i = 0;
    unsigned counter = x >> 1;
    if (count == 0)
        return 0;
    do {
        counter++;
        if (wanted[i])
            out[start + count + i] = i;
    } while (++i < count);
    return (int)counter < 0;
}

OPAQUE int search(unsigned x, unsigned y) {
    for (int i = 0;;) {
        if (numbers[i] == 0)
            return -1;
        if (++i >= (int)(x >> 1) + (int)(y >> 1) + 2)
            return i;
    }
}

OPAQUE int two_bounds(unsigned x, unsigned y, int n, int *restrict out, const int *restrict in) {
    int i = 0;
    do {
        int t = in[i];
        out[i] = (t * t + 3) * t ^ t >> 3 ^ (t * i + 9) * (t >> 5);
    } while (++i < n && i < (int)(x >> 1) + (int)(y >> 1) + 2);
    return i;
}

int main(void) {
    static const char never[64];
    static int out[64];
    EXPECT(counter_passes_sign(~0U, 8, never, out) == 1);
    EXPECT(search(~0U, ~0U) == -1);
    EXPECT(two_bounds(~0U, ~0U, 1, out, numbers) == 1);
    return 0;
}
