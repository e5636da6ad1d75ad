// A function that takes a label's address is inlined, with a label for each copy, unless a static
// table or a computed goto ties it to one body.
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
#include "Inputs/expect.h"

static inline __attribute__((always_inline)) void *here(void) {
label:
    return &&label;
}

static NOINLINE void *first(void) {
    return here();
}

static NOINLINE void *second(void) {
    return here();
}

static inline int is_in_table(void) {
    static void *volatile table[] = {&&label};
label:
    return table[0] == &&label;
}

int main(void) {
    EXPECT(first() == first() && first() != second());
    EXPECT(is_in_table());
    EXPECT(__builtin_return_address(1) == NULL);
    return 0;
}
