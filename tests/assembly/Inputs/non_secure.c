#include "trustzone.h"

enum { SEEN = 32 + 14 };

__attribute__((used)) static int count_secrets(const uint32_t *registers) {
    int count = 0;
    for (int i = 0; i < SEEN; i++)
        count += registers[i] == SECRET;
    return count;
}

// Counts the registers that hold the secret, and then keeps none of them.
__attribute__((naked, used)) static int snoop(void) {
    __asm__("push {r0-r12, lr}\n sub sp, #128\n" STORE_FP "mov r0, sp\n bl count_secrets\n"
            "add sp, #128 + 52\n pop {pc}");
}

__attribute__((naked)) static int vandal(void) {
    __asm__("mov r4, #0\n mov r5, #0\n mov r6, #0\n mov r7, #0\n mov r8, #0\n mov r9, #0\n"
            "mov r10, #0\n mov r11, #0\n ldr r0, =0x1234ff80\n bx lr");
}

__attribute__((naked)) static int snoop_after_spoil(void) {
    __asm__("push {r4, lr}\n bl spoil\n pop {r4, lr}\n b snoop");
}

static float choose(float a, float b) {
    return snoop() ? a : b;
}

static uint32_t echo(uint32_t word) {
    return word;
}

static int run(void) {
    static char buffer[64];
    int (*volatile sloppy)(int, int, int) = (int (*)(int, int, int))add;
    uint32_t (*volatile whole)(void) = (uint32_t(*)(void))padded;
    EXPECT(add(40, 1, 1) == 42 && sloppy(10, 0x1234ff, 0x101) == 10);
    EXPECT(halve(3.0f) == 1.5f);
    EXPECT(whole() == 0x1fff);
    EXPECT(snoop_after_spoil() == 0);
    EXPECT(accepts(buffer, sizeof buffer) && !accepts((void *)0x01000000, 4));
    EXPECT(!accepts(buffer, 0x100000) && !accepts(buffer, 0xffffffff));
    return 0;
}

__attribute__((section(".services"))) void *const services[] = {run, snoop, vandal, choose, echo};
