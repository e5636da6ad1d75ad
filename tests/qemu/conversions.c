// Conversions give one result, whether of a constant or of a variable.
// RUN: mcc run -Wno-pointer-to-int-cast -O0 %s
// RUN: mcc run -Wno-pointer-to-int-cast -O2 %s
#include "Inputs/expect.h"

enum Answer : _Bool { NO, YES };

static volatile int two = 2, high_bit_only = 256;
static volatile float half = 0.5F, minus_two = -2;
static void *volatile device = (void *)0xe000ed00;

static void to_an_enum_of_bool(void) {
#ifndef __clang__ // it does not take this for a constant
    static enum Answer from_address = (enum Answer)(&two);
    EXPECT(from_address == YES);
#endif
    enum Answer small = two, large = high_bit_only, fraction = half;
    EXPECT(small == YES && large == YES && fraction == YES);
    EXPECT(++small == YES);
    EXPECT((enum Answer)high_bit_only);
    __atomic_store_n(&small, two, __ATOMIC_RELAXED);
    EXPECT(small == YES);
}

// As in GCC, a pointer is extended by its sign.
static void from_a_pointer(void) {
    EXPECT((unsigned long long)device == 0xffffffffe000ed00);
    EXPECT((unsigned long long)(void *)0xe000ed00 == 0xffffffffe000ed00);
}

static void for_an_atomic_builtin(void) {
    int count = 0;
    __atomic_store_n(&count, minus_two, __ATOMIC_RELAXED);
    EXPECT(count == -2);
    EXPECT(__atomic_add_fetch(&count, minus_two, __ATOMIC_RELAXED) == -4);
}

int main(void) {
    to_an_enum_of_bool();
    from_a_pointer();
    for_an_atomic_builtin();
    return 0;
}
