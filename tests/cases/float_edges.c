// Without fast-math, float loops must give the scalar unit's answers. Vector "less than" is
// true for a NaN, the vector minimum is not C's conditional, the only vector multiply-add is
// fused, and a vector sum adds in another order.
// RUN: mcc run -O0 -ffp-contract=off %s
// RUN: mcc run -O2 -ffp-contract=off %s
// RUN: mcc run -Os -ffp-contract=off %s
#include <stdint.h>

#define NOINLINE __attribute__((noinline))
enum { COUNT = 19 };
static float a[COUNT], b[COUNT], c[COUNT], out[COUNT];
static int32_t flags[COUNT];
static volatile int length = COUNT;

NOINLINE void below(int32_t *restrict r, const float *x, const float *y, int n) {
    for (int i = 0; i < n; i++)
        r[i] = x[i] < y[i];
}

NOINLINE void smaller(float *restrict r, const float *x, const float *y, int n) {
    for (int i = 0; i < n; i++)
        r[i] = x[i] < y[i] ? x[i] : y[i];
}

NOINLINE void multiply_add(float *restrict r, const float *x, const float *y, const float *z,
                           int n) {
    for (int i = 0; i < n; i++)
        r[i] = x[i] * y[i] + z[i];
}

NOINLINE float total(const float *x, int n) {
    float sum = 0;
    for (int i = 0; i < n; i++)
        sum += x[i];
    return sum;
}

typedef union {
    float real;
    uint32_t bits;
} Word;

static void fill(float *array, uint32_t bits) {
    volatile Word word;
    word.bits = bits;
    for (int i = 0; i < COUNT; i++)
        array[i] = word.real;
}

static int all_are(const float *array, uint32_t bits) {
    volatile Word word;
    for (int i = 0; i < COUNT; i++) {
        word.real = array[i];
        if (word.bits != bits)
            return 0;
    }
    return 1;
}

static int count_below(uint32_t x, uint32_t y) {
    volatile int count = 0;
    fill(a, x);
    fill(b, y);
    below(flags, a, b, length);
    for (int i = 0; i < COUNT; i++)
        count += flags[i];
    return count;
}

static int smaller_gives_second(uint32_t x, uint32_t y) {
    fill(a, x);
    fill(b, y);
    smaller(out, a, b, length);
    return all_are(out, y);
}

int main(void) {
    const uint32_t one = 0x3f800000, nan = 0x7fc00000, minus_zero = 0x80000000;

    if (count_below(0, one) != COUNT)
        return 1;
    if (count_below(minus_zero, 0) != 0)
        return 2;
    if (count_below(nan, one) != 0 || count_below(one, nan) != 0)
        return 3;
    if (!smaller_gives_second(one, nan) || !smaller_gives_second(nan, one))
        return 4;
    if (!smaller_gives_second(minus_zero, 0))
        return 5;
    fill(a, one + 0x800); /* (1 + 2^-12)^2 - (1 + 2^-11) is 0, but 2^-24 when fused */
    fill(c, (one + 0x1000) | minus_zero);
    multiply_add(out, a, a, c, length);
    if (!all_are(out, 0))
        return 6;
    fill(a, one); /* added in order, every 1 is lost against 2^24 */
    a[0] = 16777216.0f;
    if (total(a, length) != 16777216.0f)
        return 7;
    return 0;
}
