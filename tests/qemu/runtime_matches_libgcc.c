// Each soft-float, division and complex helper gives what GCC's libgcc gives, NaN payloads aside.
// RUN: arm-none-eabi-gcc -mcpu=cortex-m33+nofp -print-libgcc-file-name > %t.path
// RUN: xargs -I{} arm-none-eabi-objcopy --prefix-symbols=gcc {} %t.a < %t.path
// RUN: mcc run -O2 -mfloat-abi=soft -I%{root} %s %t.a
#include <stdbool.h>
#include <stdio.h>

#include "tests/unit/operands.h"

typedef uint32_t Single;
typedef uint64_t Double;

#define BOTH(Result, name, ...) Result __aeabi_##name(__VA_ARGS__), gcc__aeabi_##name(__VA_ARGS__)
#define DECLARE(T, f)                                                                              \
    BOTH(T, f##add, T, T);                                                                         \
    BOTH(T, f##sub, T, T);                                                                         \
    BOTH(T, f##mul, T, T);                                                                         \
    BOTH(T, f##div, T, T);                                                                         \
    BOTH(int, f##cmpeq, T, T);                                                                     \
    BOTH(int, f##cmplt, T, T);                                                                     \
    BOTH(int, f##cmple, T, T);                                                                     \
    BOTH(int, f##cmpgt, T, T);                                                                     \
    BOTH(int, f##cmpge, T, T);                                                                     \
    BOTH(int, f##cmpun, T, T);                                                                     \
    BOTH(T, i2##f, uint32_t);                                                                      \
    BOTH(T, ui2##f, uint32_t);                                                                     \
    BOTH(T, l2##f, uint64_t);                                                                      \
    BOTH(T, ul2##f, uint64_t);                                                                     \
    BOTH(uint32_t, f##2iz, T);                                                                     \
    BOTH(uint32_t, f##2uiz, T);                                                                    \
    BOTH(uint64_t, f##2lz, T);                                                                     \
    BOTH(uint64_t, f##2ulz, T)

DECLARE(Single, f);
DECLARE(Double, d);
BOTH(Double, f2d, Single);
BOTH(Single, d2f, Double);
BOTH(uint64_t, uldivmod, uint64_t, uint64_t);
BOTH(uint64_t, ldivmod, uint64_t, uint64_t);
double _Complex __muldc3(double, double, double, double),
    gcc__muldc3(double, double, double, double);
double _Complex __divdc3(double, double, double, double),
    gcc__divdc3(double, double, double, double);
float _Complex __mulsc3(float, float, float, float), gcc__mulsc3(float, float, float, float);
double __powidf2(double, int), gcc__powidf2(double, int);

static int failures;

static void expect(bool holds, const char *name, uint64_t a, uint64_t b) {
    if (!holds && failures++ < 20)
        printf("%s differs for %llx, %llx\n", name, (unsigned long long)a, (unsigned long long)b);
}

static uint64_t exact(uint64_t x) {
    return x;
}

static Single as_f(Single x) {
    return x << 1 > 0xff000000 ? UINT32_MAX : x;
}

static Double as_d(Double x) {
    return x << 1 > 0xffe0000000000000 ? UINT64_MAX : x;
}

#define SAME(view, name, ...)                                                                      \
    expect(view(__aeabi_##name(__VA_ARGS__)) == view(gcc__aeabi_##name(__VA_ARGS__)), #name, a, b)

// libgcc can round a sum of doubles wrongly if their exponents are 33 apart. The host's arithmetic
// is the judge of those, in the unit tests.
static bool is_fair_sum(uint64_t a, uint64_t b) {
    int apart = (int)(a << 1 >> 53) - (int)(b << 1 >> 53);
    return apart != 33 && apart != -33;
}

// libgcc's conversions to 64 bits don't saturate, so they are tried only below `two_to_63`.
#define DEFINE_CHECK(T, f, two_to_63)                                                              \
    static void check_##f(T a, T b) {                                                              \
        if (is_fair_sum(a, b)) {                                                                   \
            SAME(as_##f, f##add, a, b);                                                            \
            SAME(as_##f, f##sub, a, b);                                                            \
        }                                                                                          \
        SAME(as_##f, f##mul, a, b);                                                                \
        SAME(as_##f, f##div, a, b);                                                                \
        SAME(exact, f##cmpeq, a, b);                                                               \
        SAME(exact, f##cmplt, a, b);                                                               \
        SAME(exact, f##cmple, a, b);                                                               \
        SAME(exact, f##cmpgt, a, b);                                                               \
        SAME(exact, f##cmpge, a, b);                                                               \
        SAME(exact, f##cmpun, a, b);                                                               \
        SAME(exact, f##2iz, a);                                                                    \
        SAME(exact, f##2uiz, a);                                                                   \
        if (a << 1 >> 1 < (two_to_63))                                                             \
            SAME(exact, f##2lz, a);                                                                \
        if (a <= (two_to_63))                                                                      \
            SAME(exact, f##2ulz, a);                                                               \
    }

DEFINE_CHECK(Single, f, 0x5f000000)
DEFINE_CHECK(Double, d, 0x43e0000000000000)

static void check_integers(uint64_t a, uint64_t b) {
    SAME(exact, uldivmod, a, b);
    SAME(exact, ldivmod, a, b);
    expect(b == 0 || a % b == a - gcc__aeabi_uldivmod(a, b) * b, "remainder", a, b);
    SAME(exact, i2f, (uint32_t)a);
    SAME(exact, ui2f, (uint32_t)a);
    SAME(exact, i2d, (uint32_t)a);
    SAME(exact, ui2d, (uint32_t)a);
    SAME(exact, l2f, a);
    SAME(exact, ul2f, a);
    SAME(exact, l2d, a);
    SAME(exact, ul2d, a);
}

static void check_resizing(Single a, Double b) {
    SAME(as_d, f2d, a);
    SAME(as_f, d2f, b);
}

static bool same_real(double x, double y) {
    return x == y || (__builtin_isnan(x) && __builtin_isnan(y));
}

static bool same_complex(double _Complex x, double _Complex y) {
    return same_real(__real__ x, __real__ y) && same_real(__imag__ x, __imag__ y);
}

static void check_complex(void) {
    const float v[8] = {0, -0.0F, 1, -3, 0.1F, 3e38F, __builtin_inff(), __builtin_nanf("")};
    for (unsigned i = 0; i < 8 * 8 * 8 * 8; i++) {
        float a = v[i & 7], b = v[i >> 3 & 7], c = v[i >> 6 & 7], d = v[i >> 9];
        expect(same_complex(__mulsc3(a, b, c, d), gcc__mulsc3(a, b, c, d)), "mulsc3", i, 0);
        expect(same_complex(__muldc3(a, b, c, d), gcc__muldc3(a, b, c, d)), "muldc3", i, 0);
        expect(same_complex(__divdc3(a, b, c, d), gcc__divdc3(a, b, c, d)), "divdc3", i, 0);
        int power = (int)(i >> 3) - 256;
        expect(same_real(__powidf2(a, power), gcc__powidf2(a, power)), "powidf2", i, 0);
    }
}

int main(void) {
    uint64_t state = 1;
    for (int i = 0; i < 20000; i++) {
        Single a = (Single)random_float(&state, 32);
        Double b = random_float(&state, 64);
        uint64_t n = random_integer(&state);
        check_f(a, (Single)random_float(&state, 32));
        check_d(b, random_float(&state, 64));
        check_resizing(a, b);
        check_integers(n, random_integer(&state));
    }
    check_complex();
    return failures != 0;
}
