// A counter that is tested with <= or >= against the end of its type wraps, and the loop goes on.
// RUN: mcc run -O2 %s
// RUN: mcc run -Os %s
#include "Inputs/expect.h"

static volatile unsigned rounds;

__attribute__((noipa)) void rise(unsigned first, unsigned last, const volatile char *stops) {
    for (unsigned i = first; i <= last; i++)
        if (stops[++rounds])
            break;
}

__attribute__((noipa)) unsigned fall(unsigned first, unsigned last) {
    unsigned count = 0;
    for (unsigned i = first; i >= last && count < 9; i--)
        count++;
    return count;
}

__attribute__((noipa)) unsigned count_bytes(unsigned char first, unsigned char last) {
    unsigned count = 0;
    for (unsigned char i = first; i <= last && count < 900; i++)
        count++;
    return count;
}

int main(void) {
    static const char stops[10] = {[9] = 1};
    rise(-3U, -1U, stops);
    EXPECT(rounds == 9);
    EXPECT(fall(2, 0) == 9 && fall(2, 1) == 2);
    EXPECT(count_bytes(250, 255) == 900 && count_bytes(250, 254) == 5);
    return 0;
}
