// Constant expressions have the target's widths and float formats. GCC agrees with each line.
// RUN: mcc -fsyntax-only -w %s
// RUN: arm-none-eabi-gcc -fsyntax-only -w %s
#define HOLDS(x) _Static_assert(x, #x)

HOLDS(0xffffffff + 1 == 0 && 4294967295 + 1 == 4294967296 && 0xffffffffL + 1 == 0);
HOLDS(-1 < 0 && -1 > 0u && -1L > 0u && -1LL < 0u);
HOLDS(-7 / 2 == -3 && -7 % 2 == -1 && -7 >> 1 == -4 && 1 << 31 < 0);
HOLDS((char)200 == 200 && (signed char)200 == -56 && '\377' == 255 && (_Bool)0.1 == 1);
HOLDS((float)16777217 == 16777216 && 0.1f != 0.1 && 0.1 == 0.1L && (int)-1.9 == -1);
HOLDS((float)0x8000008000000001ull == 0x1.000002p63f);
HOLDS((0 && 1 / 0) == 0 && (1 ? 2 : 1 / 0) == 2 && (0 ?: 5) == 5);
HOLDS(__builtin_clz(1) == 31 && __builtin_ctzll(1ull << 40) == 40 && __builtin_clrsb(-2) == 30);
HOLDS(__builtin_bswap32(0x01020304) == 0x04030201 && __builtin_popcount(0xf0f) == 8);
HOLDS(__builtin_strlen("four") == 4 && __builtin_strcmp("a", "b") < 0);
HOLDS(__builtin_isnan(__builtin_nanf("")) && __builtin_isinf_sign(-__builtin_inf()) == -1);
HOLDS(__builtin_fpclassify(0, 1, 2, 3, 4, 1e-40f) == 3 && __builtin_signbit(-0.0));
HOLDS(__builtin_constant_p(3 * 4) && __builtin_choose_expr(0, 1.0, 2) == 2);
HOLDS(__real__((1.0 + 2.0i) * (3.0 + 4.0i)) == -5 && __imag__((1.0 + 2.0i) / 2) == 1);

HOLDS(__builtin_sqrt(2) == 0x1.6a09e667f3bcdp0 && __builtin_sqrt(0x1.0000000000001p0) == 1);
HOLDS(__builtin_sin(0x1.921fb54442d18p1) == 0x1.1a62633145c07p-53 && __builtin_cosf(0) == 1);
HOLDS(__builtin_atan(1) * 4 == 0x1.921fb54442d18p1 && __builtin_acos(-1) == 0x1.921fb54442d18p1);
HOLDS(__builtin_exp(1) == 0x1.5bf0a8b145769p1 && __builtin_log(2) == 0x1.62e42fefa39efp-1);
HOLDS(__builtin_pow(-2, 11) == -2048 && __builtin_log10(1000) == 3 && __builtin_log2f(8) == 3);
HOLDS(__builtin_floor(-1.5) == -2 && __builtin_round(2.5) == 3 && __builtin_ceilf(1.25f) == 2);

struct packet {
    char kind;
    struct {
        short length;
        int words[3];
    };
};
HOLDS(__builtin_offsetof(struct packet, words[2]) == 16);
HOLDS((unsigned)&((struct packet *)0)->length == 4);
