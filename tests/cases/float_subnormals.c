// Vector single-precision arithmetic and compares always flush subnormals to zero; the scalar
// unit does not. With this flag mcc keeps such loops scalar.
// RUN: mcc run -O0 -fdenormal-fp-math=ieee %s
// RUN: mcc run -O2 -fdenormal-fp-math=ieee %s
// RUN: mcc run -Os -fdenormal-fp-math=ieee %s
#include <stdint.h>

#define NOINLINE __attribute__((noinline))
enum { COUNT = 19 };
typedef union {
    float real;
    uint32_t bits;
} Word;
static float a[COUNT], b[COUNT], sums[COUNT];
static volatile int length = COUNT;

NOINLINE void add(float *restrict out, const float *x, const float *y, int n) {
    for (int i = 0; i < n; i++)
        out[i] = x[i] + y[i];
}

NOINLINE int count_positive(const float *x, int n) {
    int count = 0;
    for (int i = 0; i < n; i++)
        count += x[i] > 0;
    return count;
}

int main(void) {
    volatile Word word;
    int failures = 0;

    /* A small bit pattern is that many times the least subnormal, so patterns simply add. */
    for (uint32_t i = 0; i < COUNT; i++) {
        word.bits = i + 1;
        a[i] = word.real;
        word.bits = 100;
        b[i] = word.real;
    }
    add(sums, a, b, length);
    for (uint32_t i = 0; i < COUNT; i++) {
        word.real = sums[i];
        failures |= word.bits != i + 101;
    }
    return failures | (count_positive(a, length) != COUNT) << 1;
}
