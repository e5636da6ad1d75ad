// A narrow counter that jumps over its bound goes on round its type until it meets the bound again.
// RUN: mcc -O2 --explain -c -o %t.o %s 2>&1 | FileCheck %s
// RUN: mcc run -O2 %s
#include <stdint.h>

uint8_t marks[UINT16_MAX + 1];

__attribute__((noinline)) void mark(uint8_t *d, uint16_t i) {
    // CHECK-DAG: :[[#@LINE+1]]:{{.*}} remark: vectorised
    for (; i - 5U > 1; i -= 5)
        d[i]++;
}

static unsigned total(void) {
    unsigned sum = 0;
    for (int i = 0; i <= UINT16_MAX; i++)
        sum += marks[i];
    return sum;
}

int main(void) {
    mark(marks, 26);
    if (total() != 4)
        return 1;
    mark(marks, 23);
    return total() != 4 + 26218;
}
