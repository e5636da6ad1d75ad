// The overflow builtins agree with exact arithmetic, for each mix of types.
// RUN: mcc --interpret %s
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
#include "Inputs/expect.h"

#include <stdint.h>

// A sign and a magnitude, which stands for anything from 2^64 up if `is_huge`.
typedef struct {
    uint64_t size;
    int is_negative, is_huge;
} Exact;

#define EXACT(x) ((Exact){(x) < 0 ? 0 - (uint64_t)(x) : (uint64_t)(x), (x) < 0, 0})

NOINLINE static Exact calculate(char op, Exact a, Exact b) {
    if (op == '*')
        return (Exact){a.size * b.size, a.is_negative != b.is_negative,
                       a.size && b.size > UINT64_MAX / a.size};
    b.is_negative ^= op == '-';
    if (a.is_negative == b.is_negative)
        return (Exact){a.size + b.size, a.is_negative, a.size + b.size < a.size};
    return a.size > b.size ? (Exact){a.size - b.size, a.is_negative, 0}
                           : (Exact){b.size - a.size, b.is_negative, 0};
}

NOINLINE static void check(const Exact *wanted, int overflowed, Exact got, unsigned bits) {
    int is_same = !wanted->is_huge && got.size == wanted->size &&
                  (got.is_negative == wanted->is_negative || got.size == 0);
    uint64_t error = (got.is_negative ? 0 - got.size : got.size) -
                     (wanted->is_negative ? 0 - wanted->size : wanted->size);
    EXPECT(overflowed == !is_same && error << (64 - bits) == 0);
}

#define INTO(R, builtin)                                                                           \
    {                                                                                              \
        R result;                                                                                  \
        int overflowed = builtin(a, b, &result);                                                   \
        check(&wanted, overflowed, EXACT(result), sizeof result * 8);                              \
    }
#define APPLY(op, builtin)                                                                         \
    wanted = calculate(op, EXACT(a), EXACT(b));                                                    \
    INTO(int8_t, builtin);                                                                         \
    INTO(uint16_t, builtin);                                                                       \
    INTO(int32_t, builtin);                                                                        \
    INTO(uint32_t, builtin);                                                                       \
    INTO(int64_t, builtin);                                                                        \
    INTO(uint64_t, builtin);
#define DEFINE(name, A, B)                                                                         \
    NOINLINE static void name(A a, B b) {                                                          \
        Exact wanted;                                                                              \
        APPLY('+', __builtin_add_overflow)                                                         \
        APPLY('-', __builtin_sub_overflow)                                                         \
        APPLY('*', __builtin_mul_overflow)                                                         \
    }

DEFINE(small, uint8_t, int16_t)
DEFINE(signed_words, int32_t, int32_t)
DEFINE(unsigned_words, uint32_t, uint32_t)
DEFINE(mixed_words, uint32_t, int32_t)
DEFINE(signed_pairs, int64_t, int64_t)
DEFINE(unsigned_pairs, uint64_t, uint64_t)
DEFINE(mixed_pairs, int64_t, uint64_t)
DEFINE(pair_and_word, uint64_t, int32_t)

int main(void) {
    static const int64_t edges[] = {0,         1,           -1,        2,
                                    -128,      INT32_MAX,   INT32_MIN, UINT32_MAX,
                                    1LL << 32, 0x100000001, INT64_MAX, INT64_MIN};
    enum { COUNT = sizeof edges / sizeof edges[0] };
    for (int i = 0; i < COUNT * COUNT; i++) {
        int64_t a = edges[i / COUNT], b = edges[i % COUNT];
        small(a, b), signed_words(a, b), unsigned_words(a, b), mixed_words(a, b);
        signed_pairs(a, b), unsigned_pairs(a, b), mixed_pairs(a, b), pair_and_word(a, b);
    }
    return 0;
}
