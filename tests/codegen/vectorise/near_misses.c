// Loops that are one step from an idiom, or from being safe to speculate, keep their own meaning.
// RUN: mcc run -O2 %s
// RUN: mcc -O2 --explain -S -o %t.s %s 2>&1 | FileCheck %s
#include <stdint.h>

#include "../../qemu/Inputs/expect.h"

#define KERNEL __attribute__((noipa))

// All but 100 itself is clamped to the range from 0 to 100.
KERNEL void clamp_with_a_hole(int16_t *restrict out, const int16_t *in, int count) {
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: vectorised
    for (int i = 0; i < count; i++)
        out[i] = (unsigned)in[i] < 100 ? in[i] : in[i] > 100 ? 100 : 0;
}

// With no element chosen, the result is a start that no lane can hold.
KERNEL int greatest_chosen(const int8_t *values, const int8_t *chosen, int count) {
    int best = -1000;
    for (int i = 0; i < count; i++)
        if (chosen[i])
            best = values[i] > best ? values[i] : best;
    return best;
}

// `fallback` need not be valid if no round wants it.
KERNEL void fill_gaps(int *restrict numbers, const int *fallback, int count) {
    for (int i = 0; i < count; i++)
        if (numbers[i] == 0)
            numbers[i] = *fallback;
}

uint32_t table[40];

// The count is tested before the search, so the element at the count can't be found.
KERNEL int find_below_20(uint32_t otherwise) {
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: vectorised
    for (int i = 0;; i++) {
        uint32_t key = table[i] > 100 ? table[i + 1] : otherwise;
        if (i == 20)
            return -1;
        if (key == 7)
            return i;
    }
}

int main(void) {
    static const int16_t wide[4] = {-1, 99, 100, 101};
    int16_t clamped[4];
    clamp_with_a_hole(clamped, wide, 4);
    EXPECT(clamped[0] == 0 && clamped[1] == 99 && clamped[2] == 0 && clamped[3] == 100);

    static const int8_t values[3] = {-128, 5, 7}, none[3], second[3] = {0, 1, 0};
    EXPECT(greatest_chosen(values, none, 3) == -1000 && greatest_chosen(values, second, 3) == 5);

    int numbers[3] = {1, 2, 3};
    fill_gaps(numbers, (const int *)0xfffffff0, 3);
    EXPECT(numbers[2] == 3);

    table[20] = 200;
    table[21] = 7;
    EXPECT(find_below_20(0) == -1 && find_below_20(7) == 0);
    return 0;
}
