// A pointer that steps backwards through memory that starts at address zero is seen to get there.
// RUN: mcc run -O2 -fno-delete-null-pointer-checks %s
// RUN: mcc run -O1 %s
#include "Inputs/expect.h"

NOINLINE int bytes_below(const volatile char *end) {
    int count = 0;
    while (end && count < 1000) {
        (void)*--end;
        count++;
    }
    return count;
}

NOINLINE int is_second_word(const int *word) {
    return word && !(word - 1);
}

int main(void) {
    EXPECT(bytes_below((const char *)64) == 64);
    EXPECT(is_second_word((const int *)4));
    return 0;
}
