#include "bench/loops/dot_q15.c"
#include "spelling.h"

void first(const int16_t *a, const int16_t *b, uint32_t count, int64_t *result) {
    *result = 0;
    for (size_t i = 0; i < count; i++)
        *result += (int64_t)a[i] * b[i];
}

void second(const int16_t *a, const int16_t *b, uint32_t count, int64_t *result) {
    int64_t acc = 0;
    for (uint32_t blocks = count >> 2; blocks; blocks--) {
        acc += *a++ * *b++;
        acc += *a++ * *b++;
        acc += *a++ * *b++;
        acc += *a++ * *b++;
    }
    for (uint32_t rest = count & 3; rest; rest--)
        acc += *a++ * *b++;
    *result = acc;
}

// The products are added as unsigned words.
void near_miss(const int16_t *a, const int16_t *b, uint32_t count, int64_t *result) {
    int64_t acc = 0;
    while (count--)
        acc += (uint32_t)(*a++ * *b++);
    *result = acc;
}
