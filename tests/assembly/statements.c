// Jumps out of assembly, named registers, operand pairs and tight constraints all give the right
// values, through the built-in parser.
// RUN: mcc run -O0 -g -Werror=external-assembler %s
// RUN: mcc run -O2 -g -Wall -Wextra -Werror -Werror=external-assembler %s
// RUN: mcc run -Os -Werror=external-assembler -mcpu=cortex-m55+nofp %s
#include <stdint.h>

#define CHECK(ok)                                                                                  \
    do {                                                                                           \
        if (!(ok))                                                                                 \
            return __LINE__;                                                                       \
    } while (0)
#define NOINLINE __attribute__((noinline))

register uint32_t counter __asm__("r9");
register char *stack_pointer __asm__("sp");
static volatile int input[] = {0, 1, 2, 3, 40};
static const int table[] = {5, 6, 7};

__asm__(".global triple\n"
        ".type triple, %function\n"
        "triple: add r0, r0, r0, lsl #1 ; bx lr\n"
        ".size triple, . - triple\n"
        ".p2align 2\n"
        "magic: .word 1 + 2 << 3, triple, 6 & 3 + 1 /* 17, an address, 3 */\n"
        "greeting: .asciz \"a;b@c\"");
int triple(int x);
extern const uint32_t magic[];
extern const char greeting[];

NOINLINE static int classify(int x) {
    int doubled;
    __asm__ goto("adds %0, %1, %1\n beq %l[zero]\n cmp %1, #2\n bgt %l3"
                 : "=&r"(doubled)
                 : "r"(x)
                 : "cc"
                 : zero, large);
    return doubled;
zero:
    return -1;
large:
    return 100 + doubled;
}

NOINLINE static int count_down(int n) {
    int rounds = 0;
again:
    rounds++;
    __asm__ goto("subs %0, #1\n bne %l2" : "+r"(n) : : : again);
    return rounds;
}

NOINLINE static void bump(void) {
    counter += 2;
}

// Enough live values to want every register, r9 among them.
NOINLINE static int crowd(void) {
    int a = input[1], b = input[2], c = input[3], d = input[4], e = input[1], f = input[2];
    int g = input[3], h = input[4], i = input[1];
    bump();
    return a + b * c + d * e + f * g + h * i;
}

NOINLINE static uint64_t load_pair(const uint64_t *from) {
    uint64_t pair;
    __asm__("ldrd %0, %1\n lsll %Q0, %R0, #4\n adds %H0, #1" : "=r"(pair) : "m"(*from) : "cc");
    return pair;
}

// Five low registers and four even ones, with lr clobbered.
NOINLINE static int tight(int n) {
    int a = 1, b = 2, c = 3, d = 4, e = 5, w = 10, x = 20, y = 30, z = 40, t;
    __asm__("vdup.32 q0, %[n]\n vaddva.s32 %[w], q0\n vaddva.s32 %[x], q0\n vaddva.s32 %[y], q0\n"
            "vaddva.s32 %[z], q0\n mov lr, #0\n adds.n %[a], %[b], %[c]\n adds.n %[b], %[d], %[e]\n"
            "mov %[t], %[n]"
            : [a] "+l"(a), [b] "+l"(b), [c] "+l"(c), [d] "+l"(d), [e] "+l"(e), [w] "+Te"(w),
              [x] "+Te"(x), [y] "+Te"(y), [z] "+Te"(z), [t] "=&r"(t)
            : [n] "r"(n)
            : "q0", "lr", "cc");
    return a + b + c + d + e + w + x + y + z + t;
}

static inline int add_either(int x, int y) {
    __asm__("add %0, %1" : "+r"(x) : "rI"(y));
    return x;
}

NOINLINE static int sum_with_lr_clobbered(int n) {
    int sum = 0;
    for (int i = 0; i < n; i++)
        __asm__ volatile("mov lr, #1\n add %0, lr" : "+r"(sum) : : "lr");
    return sum;
}

// Too long for a loop instruction to reach across.
NOINLINE static int long_body(int n) {
    int sum = 0;
    for (int i = 0; i < n; i++)
        __asm__ volatile("b 1f\n .space 5000\n1: adds %0, #2" : "+r"(sum));
    return sum + 0x12345678;
}

__attribute__((naked)) static int subtract(int a, int b) {
    __asm__("subs r0, r0, r1");
    __asm__("bx lr");
}

// C sees only one argument for this, and no store to that.
static int written_by_text;
NOINLINE static int square(int x) {
    return x * x;
}

NOINLINE static int through_text(void) {
    __asm__ volatile("movs r0, #5\n bl square\n ldr r1, =written_by_text\n str r0, [r1]"
                     :
                     :
                     : "r0", "r1", "r2", "r3", "ip", "lr", "memory");
    return square(2) + written_by_text;
}

int main(void) {
    CHECK(through_text() == 29);
    CHECK(classify(input[0]) == -1 && classify(input[2]) == 4 && classify(input[3]) == 106);
    CHECK(count_down(input[4]) == 40);

    uint32_t saved = counter;
    counter = 5;
    int crowded = crowd();
    uint32_t bumped = counter;
    counter = saved;
    CHECK(crowded == 93 && bumped == 7);
    char local;
    CHECK(stack_pointer <= &local && stack_pointer + 256 > &local);

    CHECK(triple(input[4]) == 120 && magic[0] == 17 && magic[1] == (uint32_t)triple);
    CHECK(magic[2] == 3 && greeting[1] == ';' && greeting[3] == '@' && greeting[5] == 0);
    CHECK(load_pair(&(uint64_t){0x0123456789abcdef}) == 0x123456799abcdef0);
    CHECK(tight(input[1]) == 5 + 9 + 3 + 4 + 5 + 116 + 1);
    CHECK(add_either(input[1], 0xff00) == 0xff01 && add_either(input[1], 0x12345) == 0x12346);
    CHECK(sum_with_lr_clobbered(input[4]) == 40 && long_body(input[4]) == 0x12345678 + 80);
    CHECK(subtract(input[4], input[3]) == 37);

    const int *address;
    __asm__("ldr %0, =%c1" : "=r"(address) : "i"(&table[2]));
    CHECK(*address == 7);
    _Bool is_less;
    int is_equal;
    __asm__("cmp %2, %3" : "=@cclt"(is_less), "=@cceq"(is_equal) : "r"(input[1]), "r"(input[2]));
    CHECK(is_less && !is_equal);
    int high = input[3];
    __asm__("mov %0, %0, lsl #2" : "+h"(high));
    CHECK(high == 12);
    double moved;
    float half;
    __asm__("vmov.f64 %P0, %P2\n vmov %1, %3"
            : "=&w"(moved), "=t"(half)
            : "w"(input[4] * 0.25), "r"(0x3f000000));
    CHECK(moved == 10.0 && half == 0.5f);
    return 0;
}
