// The signed low part of a 64-bit number is not that number, as the step of a counter.
// RUN: mcc run -O2 %s
#include <stdint.h>

__attribute__((noinline)) uint32_t add_squares(int n, int64_t wide) {
    int64_t low = (int16_t)wide;
    uint32_t sum = 0;
    for (int i = 0; i < n; i++)
        sum = (uint32_t)(sum + low * low);
    return sum;
}

volatile int count = 9;
volatile int64_t number = 0x50003;

int main(void) {
    return add_squares(count, number) != 81;
}
