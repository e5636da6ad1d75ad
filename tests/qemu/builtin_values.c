// Bit counting, float classification and the library calls made in line give the right values.
// RUN: mcc --interpret %s
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
#include "Inputs/expect.h"

#include <math.h>
#include <string.h>

static volatile unsigned word = 0x00f01000, zero;
static volatile long long pair = -0x1000000000LL;
static volatile float floats[] = {0.0F, -1e-40F, 2.5F, -INFINITY, NAN};
static volatile double doubles[] = {0.0, -1e-310, 2.5, -INFINITY, NAN};

#define CHECK_CLASSES(x)                                                                           \
    for (int i = 0; i < 5; i++) {                                                                  \
        EXPECT(__builtin_fpclassify(4, 3, 2, 1, 0, (x)[i]) == i);                                  \
        EXPECT(!__builtin_isnan((x)[i]) == (i != 4) && !__builtin_isfinite((x)[i]) == (i > 2));    \
        EXPECT(!__builtin_isnormal((x)[i]) == (i != 2) && !__builtin_signbit((x)[i]) == !(i & 1)); \
        EXPECT(__builtin_isinf_sign((x)[i]) == -(i == 3));                                         \
        EXPECT(__builtin_islessgreater((x)[i], (x)[2]) == (i != 2 && i != 4));                     \
        EXPECT(__builtin_isunordered((x)[i], (x)[0]) == (i == 4));                                 \
    }

static void check_bits(void) {
    EXPECT(__builtin_clz(word) == 8 && __builtin_ctz(word) == 12 && __builtin_ffs(word) == 13);
    EXPECT(__builtin_popcount(word) == 5 && __builtin_parity(word) && __builtin_ffs(zero) == 0);
    EXPECT(__builtin_clrsb(word) == 7 && __builtin_clrsb(zero) == 31);
    EXPECT(__builtin_clzll(word) == 40 && __builtin_ctzll(pair) == 36);
    EXPECT(__builtin_popcountll(pair) == 28 && __builtin_clrsbll(pair) == 27);
    EXPECT(__builtin_bswap16(word) == 0x10 && __builtin_bswap32(word) == 0x0010f000);
    EXPECT(__builtin_bswap64(pair) == 0xf0ffffff && __builtin_ffsll(pair) == 37);
}

static void check_library(void) {
    float x = floats[2];
    double y = -doubles[2];
    EXPECT(fabs(y) == 2.5 && copysignf(x, y) == -2.5F && llabs(pair) == 0x1000000000LL);
    EXPECT(floor(y) == -3 && ceil(y) == -2 && truncf(x) == 2 && roundf(x) == 3);
    EXPECT(fminf(x, floats[4]) == x && fmax(y, 1) == 1 && fmaf(x, 2, 1) == 6 && sqrtf(x * x) == x);
    char text[] = "abcdefgh";
    EXPECT(memmove(text + 1, text, 4 + zero) == text + 1 && memset(text + 6, 0x100 + 'z', 1));
    unsigned unaligned;
    memcpy(&unaligned, text + 3, sizeof unaligned);
    EXPECT(unaligned == 0x7a666463 && strcmp(text, "aabcdfzh") == 0);
}

int main(void) {
    check_bits();
    CHECK_CLASSES(floats)
    CHECK_CLASSES(doubles)
    check_library();
    char code[2], *end = code;
    __builtin___clear_cache(code, ++end);
    EXPECT(end == code + 1);
    EXPECT(__builtin_expect(word, 0) == 0xf01000 && !__builtin_constant_p(word));
    EXPECT((unsigned char)floats[2] == 2 && (_Bool)floats[1] && (float)(signed char)~zero == -1);
    return 0;
}
