// A sum that one path skips for a negative count may still be made with one on another path.
// RUN: mcc run -O2 %s
#include "Inputs/expect.h"

static volatile int events;

NOINLINE void mark_from(int *marks, int is_checked, int n, int first) {
    if (is_checked) {
        events = 1;
        if (n <= 0)
            goto skip;
    }
    events = 2;
    marks += n;
skip:
    for (int i = first; i < 100; i++)
        marks[i] = i;
}

int main(void) {
    static int marks[120];
    mark_from(marks + 10, 0, -8, 1);
    EXPECT(marks[3] == 1);
    return 0;
}
