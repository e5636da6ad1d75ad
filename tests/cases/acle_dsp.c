// The scalar DSP intrinsics of arm_acle.h, including the pairs that talk through the GE flags.
// RUN: mcc run -O0 -Werror=external-assembler %s
// RUN: mcc run -O2 -Werror=external-assembler %s
// RUN: mcc run -Os -Werror=external-assembler %s
#include <arm_acle.h>
#include <stdint.h>
#include <string.h>

#define CHECK(id, ok)                                                                              \
    do {                                                                                           \
        if (!(ok))                                                                                 \
            return id;                                                                             \
    } while (0)

#if !(__ARM_FEATURE_DSP && __ARM_FEATURE_SIMD32 && __ARM_FEATURE_SAT && __ARM_ARCH_PROFILE == 'M')
#error "feature macros missing"
#endif

static int32_t opaque(uint32_t x) {
    volatile int32_t v = (int32_t)x;
    return v;
}
#define S(x) opaque(x)
#define U(x) ((uint32_t)opaque(x))
#define IS(value, expected) ((uint32_t)(value) == (expected))

// Pairs are read at any even address: this memcpy must not become ldrd or ldm.
static inline int32_t read_pair(const int16_t **p) {
    int32_t pair;
    memcpy(&pair, *p, 4);
    *p += 2;
    return pair;
}

__attribute__((noinline)) static int64_t dot4(const int16_t *a, const int16_t *b, int blocks) {
    int64_t sum = 0;
    while (blocks--) {
        sum = __smlald(read_pair(&a), read_pair(&b), sum);
        sum = __smlald(read_pair(&a), read_pair(&b), sum);
    }
    return sum;
}

static uint32_t bytewise_max(uint32_t a, uint32_t b) {
    volatile uint32_t difference = __usub8(a, b);
    (void)difference;
    return __sel(a, b);
}

int main(void) {
    CHECK(1, __ssat(S(40000), 16) == 32767 && __ssat(S(-200), 8) == -128 && __ssat(S(5), 32) == 5);
    CHECK(2, __usat(S(-1), 8) == 0 && __usat(S(300), 8) == 255);
    CHECK(3,
          __qadd(S(0x7FFFFFF0), S(0x20)) == INT32_MAX && __qsub(S(0x80000001), S(2)) == INT32_MIN);
    CHECK(4, IS(__qadd16(S(0x7000F000), S(0x20008000)), 0x7FFF8000));
    CHECK(5, IS(__qsub8(S(0x807F0510), S(0x01FF0620)), 0x807FFFF0));
    CHECK(6, IS(__uqadd8(U(0xF0017F80), U(0x20018180)), 0xFF02FFFF));
    CHECK(7, IS(__shadd16(S(0x7FFFFFFF), S(0x7FFFFFFE)), 0x7FFFFFFE));
    CHECK(8, IS(__sadd16(S(0x0001FFFF), S(0x00010001)), 0x00020000));
    CHECK(9, IS(__qasx(S(0x00100020), S(0x00010002)), 0x0012001F));
    CHECK(10, IS(__shsax(S(0x00100020), S(0x00040002)), 0x00070012));
    CHECK(11, __smuad(S(0x0002FFFD), S(0x00040005)) == -7 &&
                  __smuadx(S(0x0002FFFD), S(0x00040005)) == -2);
    CHECK(12, __smusd(S(0x0002FFFD), S(0x00040005)) == -23 &&
                  __smlad(S(0x0002FFFD), S(0x00040005), 100) == 93);
    CHECK(13, __smlabb(S(0x0002FFFD), S(0x00040005), 1) == -14 &&
                  __smlatt(S(0x0002FFFD), S(0x00040005), 1) == 9);
    CHECK(14, __smlsldx(S(0x0002FFFD), S(0x00040005), 1LL << 32) == (1LL << 32) - 22);
    CHECK(15, IS(__sxtb16(S(0x1280347F)), 0xFF80007F) && IS(__uxtb16(U(0x1280347F)), 0x0080007F));
    CHECK(16, IS(__sxtab16(S(0x01000100), S(0x00FF0001)), 0x00FF0101));
    CHECK(17, __usada8(U(0x01FF1020), U(0x03002010), 5) == 294);
    CHECK(18,
          IS(__ssat16(S(0x0200FE00), 8), 0x007FFF80) && IS(__usat16(S(0x0200FE00), 8), 0x00FF0000));
    CHECK(19, bytewise_max(U(0x01FF8010), U(0x02007F11)) == 0x02FF8011);

    static int16_t a[41], b[41];
    int64_t expected = 0;
    for (int i = 0; i < 41; i++) {
        a[i] = (int16_t)(-32768 + i);
        b[i] = (int16_t)(-32000 - 3 * i);
    }
    for (int i = 0; i < 40; i++)
        expected += a[i + 1] * b[i];
    CHECK(20, dot4(a + 1, b, S(10)) == expected);
    return 0;
}
