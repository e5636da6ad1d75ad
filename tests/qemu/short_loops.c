// Short scalar loops that are unrolled, or whose counters are stepped late, give the same for every
// trip count as they do a round at a time.
// RUN: mcc run -O2 %s
// RUN: mcc run -O2 -fno-tree-vectorize %s
// RUN: mcc -O2 -S -o - %s | FileCheck %s
#include <stdint.h>

#include "Inputs/expect.h"

enum { LONGEST = 21 };

// CHECK-LABEL: running_sum:
// CHECK: ldrd
// CHECK: le lr
NOINLINE uint32_t running_sum(uint32_t *values, unsigned count) {
    uint32_t sum = 0;
    for (unsigned i = 0; i < count; i++)
        values[i] = sum += values[i];
    return sum;
}

// CHECK-LABEL: digits_before:
// CHECK: strb r{{[0-9]+}}, [r0{{(, #-1]!|], #-1)}}
NOINLINE char *digits_before(char *end, uint32_t value) {
    do
        *--end = (char)('0' + (value & 7));
    while (value >>= 3);
    return end;
}

// CHECK-LABEL: squares:
// CHECK: strd r{{[0-9]+}}, r{{[0-9]+}}, [r0], #8
NOINLINE void squares(int64_t *to, const int32_t *from, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        to[i] = (int64_t)from[i] * from[i];
}

// CHECK-LABEL: keep_odd:
// CHECK: strne
// CHECK-NEXT: addne
NOINLINE unsigned keep_odd(int32_t *values, unsigned count) {
    unsigned kept = 0;
    for (unsigned i = 0; i < count; i++)
        if (values[i] & 1)
            values[kept++] = values[i];
    return kept;
}

int main(void) {
    for (unsigned count = 0; count < LONGEST; count++) {
        uint32_t values[LONGEST];
        for (unsigned i = 0; i < LONGEST; i++)
            values[i] = i + 1;
        EXPECT(running_sum(values, count) == count * (count + 1) / 2);
        for (unsigned i = 0; i < LONGEST; i++)
            EXPECT(values[i] == (i < count ? (i + 1) * (i + 2) / 2 : i + 1));
    }
    int32_t numbers[] = {-3, 70000, 5};
    int64_t wide[4] = {0};
    squares(wide, numbers, 3);
    EXPECT(wide[0] == 9 && wide[1] == 4900000000 && wide[2] == 25 && wide[3] == 0);
    EXPECT(keep_odd(numbers, 3) == 2 && numbers[0] == -3 && numbers[1] == 5);
    char text[4];
    EXPECT(digits_before(text + 4, 0751) == text + 1 && text[1] == '7' && text[3] == '1');
    return 0;
}
