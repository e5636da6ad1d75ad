// A signed product whose low word is dropped takes one instruction, rounded or added to.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// RUN: mcc run -O2 %s
// RUN: mcc run -Os %s
// RUN: mcc run -O2 -mcpu=cortex-m55+nodsp %s
#include <stdint.h>

#define HALF UINT64_C(0x80000000)
#define WHOLE ((uint64_t)a << 32)
#define PRODUCT (uint64_t)((int64_t)x * y)
#define DEFINE(name, sum)                                                                          \
    __attribute__((noinline)) uint32_t name(uint32_t a, int32_t x, int32_t y) {                    \
        return (uint32_t)((sum) >> 32);                                                            \
    }                                                                                              \
    static int name##_is_wrong(uint32_t a, int32_t x, int32_t y) {                                 \
        volatile uint64_t exact = (sum);                                                           \
        return name(a, x, y) != exact >> 32;                                                       \
    }

// CHECK-LABEL: {{^}}plain:
// CHECK-NEXT: smmul r0
DEFINE(plain, PRODUCT)

// CHECK-LABEL: {{^}}rounded:
// CHECK-NEXT: smmulr r0
DEFINE(rounded, PRODUCT + HALF)

// CHECK-LABEL: {{^}}added:
// CHECK-NEXT: smmla r0
DEFINE(added, WHOLE + PRODUCT)

// CHECK-LABEL: {{^}}added_and_rounded:
// CHECK-NEXT: smmlar r0
DEFINE(added_and_rounded, WHOLE + PRODUCT + HALF)

// Near misses.
DEFINE(more_than_a_half, WHOLE + PRODUCT + (HALF * 3))
DEFINE(under_a_half, WHOLE + PRODUCT + (HALF - 1))
DEFINE(less_a_half, PRODUCT - HALF)
DEFINE(low_addend, a + PRODUCT + HALF)
DEFINE(subtracted, WHOLE - PRODUCT + HALF)
DEFINE(no_sign, WHOLE + (uint64_t)(uint32_t)x * (uint32_t)y + HALF)

int main(void) {
    static const int32_t edges[] = {0, 1, -1, 2, 0x8000, -0x10000, 123456789, INT32_MAX, INT32_MIN};
    enum { COUNT = sizeof edges / sizeof *edges };
    for (int i = 0; i < COUNT * COUNT * COUNT; i++) {
        uint32_t a = (uint32_t)edges[i % COUNT];
        int32_t x = edges[i / COUNT % COUNT], y = edges[i / COUNT / COUNT];
        if (plain_is_wrong(a, x, y) || rounded_is_wrong(a, x, y) || added_is_wrong(a, x, y) ||
            added_and_rounded_is_wrong(a, x, y) || more_than_a_half_is_wrong(a, x, y) ||
            under_a_half_is_wrong(a, x, y) || less_a_half_is_wrong(a, x, y) ||
            low_addend_is_wrong(a, x, y) || subtracted_is_wrong(a, x, y) ||
            no_sign_is_wrong(a, x, y))
            return 1;
    }
    return 0;
}
