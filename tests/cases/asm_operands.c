// Constraints, modifiers, labels and register variables of extended asm.
// RUN: mcc run -O0 -Werror=external-assembler %s
// RUN: mcc run -O2 -Werror=external-assembler %s
// RUN: mcc run -Os -Werror=external-assembler %s
#include <stdint.h>

#define CHECK(id, ok)                                                                              \
    do {                                                                                           \
        if (!(ok))                                                                                 \
            return id;                                                                             \
    } while (0)
#define FORCE_INLINE __attribute__((always_inline)) static inline

#define SATURATE(value, bits)                                                                      \
    __extension__({                                                                                \
        int32_t out_, in_ = (value);                                                               \
        __asm volatile("ssat %0, %1, %2" : "=r"(out_) : "I"(bits), "r"(in_) : "cc");               \
        out_;                                                                                      \
    })

// The second asm is invalid for a shift of 0, so the untaken arm must be dropped even at -O0.
#define PACK_TOP(top, bottom, shift)                                                               \
    __extension__({                                                                                \
        uint32_t out_, top_ = (top), bottom_ = (bottom);                                           \
        if (shift == 0)                                                                            \
            __asm("pkhtb %0, %1, %2" : "=r"(out_) : "r"(top_), "r"(bottom_));                      \
        else                                                                                       \
            __asm("pkhtb %0, %1, %2, asr %3" : "=r"(out_) : "r"(top_), "r"(bottom_), "I"(shift));  \
        out_;                                                                                      \
    })

FORCE_INLINE uint32_t load_exclusive(volatile uint32_t *p) {
    uint32_t v;
    __asm volatile("ldrex %0, %1" : "=r"(v) : "Q"(*p));
    return v;
}

FORCE_INLINE uint32_t store_exclusive(uint32_t v, volatile uint32_t *p) {
    uint32_t failed;
    __asm volatile("strex %0, %2, %1" : "=&r"(failed), "=Q"(*p) : "r"(v));
    return failed;
}

// "i" is given a parameter: it is a constant only after inlining, and otherwise the asm must
// vanish.
FORCE_INLINE uint32_t spread_bytes(uint32_t x, uint32_t rotation) {
    uint32_t out;
    if (__builtin_constant_p(rotation) && (rotation == 8 || rotation == 16 || rotation == 24)) {
        __asm volatile("sxtb16 %0, %1, ROR %2" : "=r"(out) : "r"(x), "i"(rotation));
    } else {
        x = x >> rotation | x << (-rotation & 31);
        __asm("sxtb16 %0, %1" : "=r"(out) : "r"(x));
    }
    return out;
}

FORCE_INLINE uint32_t triangle(uint32_t n) {
    uint32_t sum;
    __asm("   movs %[sum], #0\n"
          "   cbz  %[n], 2f\n"
          "1: add  %[sum], %[sum], %[n]\n"
          "   subs %[n], %[n], #1\n"
          "   bne  1b\n"
          "2:"
          : [sum] "=&l"(sum), [n] "+l"(n)
          :
          : "cc");
    return sum;
}

FORCE_INLINE int32_t magnitude(int32_t x) {
    __asm("cmp %0, #0\n\tbge .Lpositive%=\n\trsb %0, %0, #0\n.Lpositive%=:"
          : "=r"(x)
          : "0"(x)
          : "cc");
    return x;
}

static volatile uint32_t in[] = {0, 10, 8, 0x80FF7F01, 0x12345678, 0xFFFFFFFF};
static uint32_t words[4] = {1, 2, 3, 4};

int main(void) {
    static volatile uint32_t counter = 40;
    while (store_exclusive(load_exclusive(&counter) + 2, &counter)) {
    }
    CHECK(1, counter == 42);
    load_exclusive(&counter);
    __asm volatile("clrex" ::: "memory");
    CHECK(2, store_exclusive(0, &counter) == 1 && counter == 42);

    CHECK(3, SATURATE(in[4], 16) == 32767 && SATURATE(in[3], 4 + 4) == -128);
    CHECK(4, PACK_TOP(in[4], in[3], 0) == 0x12347F01 && PACK_TOP(in[4], in[3], 16) == 0x123480FF);
    CHECK(5, spread_bytes(in[3], 8) == 0xFF80007F && spread_bytes(in[3], in[2]) == 0xFF80007F);
    CHECK(6, triangle(in[1]) == 55 && triangle(in[0]) == 0);
    CHECK(7, magnitude((int32_t)in[5]) + magnitude((int32_t)in[1]) == 11);

    uint64_t wide;
    __asm("umull %Q0, %R0, %1, %2" : "=&r"(wide) : "r"(in[5]), "r"(in[4]));
    CHECK(8, wide == 0x12345677EDCBA988ULL);

    float root;
    __asm("VSQRT.F32 %0,%1" : "=t"(root) : "t"((float)in[1] * 10.0f));
    CHECK(9, root == 10.0f);
    double twice;
    __asm("vadd.f64 %P0, %P1, %P1" : "=w"(twice) : "w"((double)in[1]));
    CHECK(10, twice == 20.0);

    uint32_t left = in[1], right = in[2];
    register uint32_t r0 __asm("r0") = left;
    register uint32_t r8 __asm("r8") = right;
    __asm volatile("sub r0, r0, r8" : "+r"(r0) : "r"(r8));
    uint32_t difference = r0;
    CHECK(11, difference == 2);

    uint32_t before = in[4], after;
    __asm volatile(
        "mov r0, #0\n mov r1, #0\n mov r2, #0\n mov r3, #0\n mov r4, #0\n mov ip, #0\n mov lr, #0\n"
        "mov %0, %1"
        : "=r"(after)
        : "r"(before)
        : "r0", "r1", "r2", "r3", "r4", "ip", "lr");
    CHECK(12, after == 0x12345678 && before == after);

    uint32_t third;
    words[2] = in[1];
    __asm("ldr %0, %1" : "=r"(third) : "m"(words[2]));
    __asm("str %1, %0" : "=m"(words[3]) : "r"(third + 1));
    CHECK(13, third == 10 && words[3] == 11);

    uint32_t literal;
    __asm volatile("ldr %0, 1f\n b 2f\n .p2align 2\n1: .word %c1\n2:"
                   : "=r"(literal)
                   : "i"(0x1234 * 16));
    CHECK(14, literal == 0x12340);

    uint32_t smaller;
    __asm("cmp %1, %2\n ite lo\n movlo %0, %1\n movhs %0, %2 @ a comment"
          : "=r"(smaller)
          : "r"(in[1]), "r"(in[2])
          : "cc");
    CHECK(15, smaller == 8);
    return 0;
}
