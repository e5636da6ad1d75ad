#include "bench/loops/dot_q7.c"
#include "spelling.h"

#define MAC(acc, x, y) ((acc) += (int16_t)(x) * (int16_t)(y))

int32_t first(const int8_t *a, const int8_t *b, int len) {
    int32_t sum = 0;
    while (len-- > 0)
        MAC(sum, *a++, *b++);
    return sum;
}

int32_t second(const int8_t *a, const int8_t *b, int len) {
    long sum = 0;
    for (int i = len - 1; i >= 0; --i) {
        int16_t product = a[i] * b[i];
        sum = product + sum;
    }
    return sum;
}

// Each product wraps at 8 bits.
int32_t near_miss(const int8_t *a, const int8_t *b, int len) {
    int32_t sum = 0;
    for (int i = 0; i < len; i++)
        sum += (int8_t)(a[i] * b[i]);
    return sum;
}
