// Work that each optional unit could speed up: doubles, floats, halves, vectors, long shifts,
// saturation and copies. It returns 0 if every result is right.
#include <stdint.h>
#include <string.h>

#define APART __attribute__((noinline))
enum { COUNT = 37 };

APART void add_words(int32_t *restrict to, const int32_t *from, int count) {
    for (int i = 0; i < count; i++)
        to[i] += from[i];
}

APART int32_t dot(const int16_t *a, const int16_t *b, int count) {
    int32_t sum = 0;
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

APART uint64_t shift(uint64_t x, int by) {
    return (x << by) ^ (x >> 3) ^ (uint64_t)((int64_t)x >> by);
}

APART int32_t add_saturating(int32_t a, int32_t b) {
    int64_t sum = (int64_t)a + b;
    return sum > INT32_MAX ? INT32_MAX : sum < INT32_MIN ? INT32_MIN : (int32_t)sum;
}

APART int32_t mixed_widths(int32_t sum, int32_t a, int32_t b) {
    return sum + (int16_t)a * (int16_t)b + (uint8_t)b + (int32_t)((int64_t)a * b >> 32);
}

typedef struct {
    int32_t words[COUNT];
} Table;

APART void copy(Table *to, Table *from) {
    *to = *from;
    memset(from, 0, 48);
}

#ifndef NO_FLOATS
APART void scale(float *restrict to, const int32_t *from, float gain, int count) {
    for (int i = 0; i < count; i++)
        to[i] = (float)from[i] * gain + 1;
}

APART double blend(double a, float b, int64_t c) {
    return a > b ? a * b + (double)c : a / b;
}

APART float halve(const __fp16 *half) {
    return *half / 2;
}

static int floats_are_right(const int32_t *words) {
    static const __fp16 three = 3;
    float scaled[COUNT];
    scale(scaled, words, 0.5F, COUNT);
    return scaled[COUNT - 1] == COUNT && blend(4, 2, 5) == 13 && halve(&three) == 1.5F;
}
#endif

int main(void) {
    static Table first, second;
    int16_t halves[COUNT];
    for (int i = 0; i < COUNT; i++)
        first.words[i] = second.words[i] = halves[i] = (int16_t)i;
    add_words(first.words, second.words, COUNT);
    copy(&second, &first);
#ifndef NO_FLOATS
    if (!floats_are_right(second.words))
        return 1;
#endif
    return !(second.words[COUNT - 1] == 72 && first.words[11] == 0 &&
             dot(halves, halves, COUNT) == 16206 && shift(8, 33) == 0x1000000001 &&
             add_saturating(INT32_MAX, 5) == INT32_MAX && mixed_widths(1, 2, 3) == 10);
}
