// A bit-field holds its own bits, and leaves its neighbours alone.
// RUN: mcc --interpret %s
// RUN: mcc run -O0 %s
// RUN: mcc run -O2 %s
#include "Inputs/expect.h"

#include <string.h>

typedef struct {
    char before;
    int small : 5;
    unsigned wide : 11;
    char after;
    long long straddling : 41;
    _Bool flag : 1;
    unsigned long long rest : 22;
    unsigned : 0;
    unsigned byte : 8, half : 16;
} Plain;

typedef struct __attribute__((packed)) {
    unsigned char lead : 3;
    long long full : 64;
    int odd : 29;
    unsigned tail : 20;
} Packed;

NOINLINE static void check_plain(Plain *p) {
    memset(p, 0xff, sizeof *p);
    EXPECT((p->small = 17) == -15 && (p->wide = 0x1802) == 2);
    p->straddling = -0x8123456789LL;
    p->flag = 0;
    p->half = 0x1234;
    EXPECT(p->before == (char)0xff && p->after == (char)0xff && p->rest == 0x3fffff);
    EXPECT(p->straddling == -0x8123456789LL && !p->flag && p->byte == 0xff && p->half == 0x1234);
    EXPECT(p->byte++ == 0xff && p->byte == 0 && --p->small == -16 && --p->small == 15);
    EXPECT((p->flag += 2) == 1 && (p->wide -= 3) == 0x7ff && p->wide - 0x800 < 0);
}

#define CHECK_PACKED(p)                                                                            \
    do {                                                                                           \
        (p)->lead = 5, (p)->tail = 0xabcde, (p)->odd = -0x1234567;                                 \
        (p)->full = -0x123456789abcdefLL;                                                          \
        EXPECT((p)->lead == 5 && (p)->full == -0x123456789abcdefLL);                               \
        EXPECT((p)->odd == -0x1234567 && (p)->tail == 0xabcde);                                    \
    } while (0)

int main(void) {
    static Plain plain;
    static Packed packed;
    static volatile Packed device;
    static volatile Plain registers;
    check_plain(&plain);
    CHECK_PACKED(&packed);
    CHECK_PACKED(&device);
    EXPECT(sizeof packed == 15 && ((unsigned char *)&packed)[0] == 0x8d);
    registers = plain;
    registers.straddling += 9;
    registers.small = -1;
    EXPECT(registers.straddling == -0x8123456780LL && registers.wide == 0x7ff);
    return 0;
}
