// Goes before a random program in its reference build.
#include <stdio.h>
#include <stdlib.h>

// Counting the rounds of loops finds the programs that never end, cheaply and alike on every host.
#if MOST_ROUNDS
static unsigned rounds_left = MOST_ROUNDS;
#define SPEND_ROUND if (--rounds_left == 0) exit(puts("runs too long") < 0); else
#define for(...) for (__VA_ARGS__) SPEND_ROUND
#define goto SPEND_ROUND goto
#endif

// The built-in functions that the programs call, with the target's sizes.
#ifdef __TINYC__
typedef unsigned long long Bits;
static int count_ones(Bits x) { return x ? (int)(x & 1) + count_ones(x >> 1) : 0; }
static int count_places(Bits x) { return x ? 1 + count_places(x >> 1) : 0; }
#define BIT_FUNCTIONS(suffix, T)                                                                   \
    static int __builtin_popcount##suffix(T x) { return count_ones(x); }                           \
    static int __builtin_parity##suffix(T x) { return count_ones(x) & 1; }                         \
    static int __builtin_clz##suffix(T x) { return 8 * sizeof x - count_places(x); }               \
    static int __builtin_ctz##suffix(T x) { return count_places(x & -x) - 1; }                     \
    static int __builtin_ffs##suffix(T x) { return count_places(x & -x); }
BIT_FUNCTIONS(, unsigned)
BIT_FUNCTIONS(l, unsigned)
BIT_FUNCTIONS(ll, Bits)
static unsigned __builtin_bswap32(unsigned x) {
    return x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24;
}
static Bits __builtin_bswap64(Bits x) {
    return (Bits)__builtin_bswap32(x) << 32 | __builtin_bswap32(x >> 32);
}
#endif
