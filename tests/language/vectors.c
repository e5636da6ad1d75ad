// GNU vectors of every size agree with the same arithmetic on scalars, with or without MVE.
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
// RUN: mcc run -O2 -march=armv8.1-m.main+mve -mfloat-abi=hard %s
// RUN: mcc run -O2 -mfloat-abi=soft %s
#include <stdarg.h>
#include <stdint.h>

#define VECTOR(lane, bytes) lane __attribute__((vector_size(bytes)))
#define LANES(v) (int)(sizeof(v) / sizeof((v)[0]))
#define EACH(vector, scalar)                                                                       \
    for (int i = 0; i < LANES(a); i++)                                                             \
        if ((vector)[i] != (__typeof__((vector)[0]))(scalar))                                      \
    return __LINE__
#define BINARY(op) EACH(a op b, a[i] op b[i])
#define COMPARISON(op) EACH(a op b, -(a[i] op b[i]))
#define ARITHMETIC                                                                                 \
    BINARY(+);                                                                                     \
    BINARY(*);                                                                                     \
    BINARY(/);                                                                                     \
    COMPARISON(<);                                                                                 \
    COMPARISON(!=);                                                                                \
    EACH(3 - a, 3 - a[i]);                                                                         \
    EACH(-a, -a[i])
#define BITS                                                                                       \
    BINARY(%);                                                                                     \
    BINARY(^);                                                                                     \
    BINARY(>>);                                                                                    \
    EACH(~a << 1, (uint64_t)~a[i] << 1)
#define TEST(name, lane, bytes, checks)                                                            \
    static int name(int seed) {                                                                    \
        VECTOR(lane, bytes) a = {0}, b = {0};                                                      \
        for (int i = 0; i < LANES(a); i++) {                                                       \
            a[i] = (lane)((seed + i * 37) % 23 - 9);                                               \
            b[i] = (lane)(1 << (seed + i) % 3);                                                    \
        }                                                                                          \
        checks;                                                                                    \
        return 0;                                                                                  \
    }

TEST(bytes, int8_t, 16, ARITHMETIC; BITS)
TEST(halves, uint16_t, 16, ARITHMETIC; BITS)
TEST(longs, int64_t, 16, ARITHMETIC; BITS)
TEST(floats, float, 16, ARITHMETIC)
TEST(half_floats, _Float16, 16, ARITHMETIC)
TEST(doubles, double, 16, ARITHMETIC)
TEST(small, uint8_t, 4, ARITHMETIC; BITS)
TEST(large, int32_t, 32, ARITHMETIC; BITS)

typedef VECTOR(int32_t, 16) Words;
typedef VECTOR(int16_t, 8) Shorts;
typedef VECTOR(float, 16) Floats;
typedef Words Loose __attribute__((aligned(1)));

static const Words table[] = {{1, 2}, (Words)(Floats){1.0F}, 5, 6, 7, 8};

__attribute__((noipa)) static Words variadic(int first, ...) {
    va_list list;
    va_start(list, first);
    Shorts a = va_arg(list, Shorts);
    Words b = va_arg(list, Words);
    va_end(list);
    return __builtin_convertvector(a, Words) + b + first;
}

static int others(int seed) {
    Words a = {seed, 2, 3, 4}, old = a++;
    Shorts s = {1, -2, 3, 4}, before = s--;
    EACH(old + 1, a[i]);
    EACH(before - 1, s[i]);
    EACH(__builtin_shuffle(a, old, (Words){7, 6, 5, 12}), old[3 - i]);
    EACH(__builtin_shufflevector(a, old, 3, 2, 1, 0), a[3 - i]);
    EACH(variadic(1, s, a), s[i] + a[i] + 1);
    _Alignas(8) char buffer[20];
    *(Loose *)(buffer + 1) = seed > 2 ? a : old;
    if (buffer[5] != 3 || (uint64_t)s != 0x00030002fffd0000)
        return __LINE__;
    return table[0][1] != 2 || table[0][3] != 0 || table[1][0] != 0x3f800000 || table[2][3] != 8;
}

int main(void) {
    static int (*const tests[])(int) = {bytes,   halves, longs, floats, half_floats,
                                        doubles, small,  large, others};
    for (volatile int seed = 3; seed < 9; seed++)
        for (int i = 0; i < 9; i++)
            if (tests[i](seed))
                return 1 + i;
    return 0;
}
