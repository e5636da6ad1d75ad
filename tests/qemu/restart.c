// Entering the C library again through _start clears .bss, and leaves .data and .noinit alone.
// RUN: mcc run -O2 %s
#include "Inputs/expect.h"

_Noreturn void _start(void);

static volatile int boots = 1, cleared;
__attribute__((noinit)) static volatile int kept;

int main(void) {
    if (boots++ == 1) {
        cleared = kept = 7;
        _start();
    }
    EXPECT(boots == 3 && cleared == 0 && kept == 7);
    return 0;
}
