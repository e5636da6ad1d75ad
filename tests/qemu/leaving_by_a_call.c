// A loop whose test would never fail runs on until a call leaves it, though its counter can't wrap.
// RUN: mcc run -O2 %s
// RUN: mcc run -Os %s
#include <setjmp.h>

#include "Inputs/expect.h"

static jmp_buf out;
static int last;

NOINLINE void visit(int i) {
    last = i;
    if (i >= 30)
        longjmp(out, 1);
}

NOINLINE void step_over_the_end(void) {
    for (int i = 0; i != 7; i += 3)
        visit(i);
}

int main(void) {
    if (!setjmp(out))
        step_over_the_end();
    EXPECT(last == 30);
    return 0;
}
