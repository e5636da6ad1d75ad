#include "trustzone.h"

#include <arm_cmse.h>
#include <string.h>

#define ENTRY __attribute__((cmse_nonsecure_entry))
#define NON_SECURE __attribute__((cmse_nonsecure_call))
#define REGISTER(address) (*(volatile uint32_t *)(address))

typedef int NON_SECURE Plain(void);
typedef int8_t NON_SECURE Narrow(void);
typedef float NON_SECURE Floating(float, float);
typedef uint32_t NON_SECURE Echo(Padded);

typedef struct {
    Plain *run, *snoop;
    Narrow *vandal;
    Floating *choose;
    Echo *echo;
} Services;

static volatile int input[] = {1, 2, 3, 4, 5, 6};
static volatile float level = 2.5f;
static volatile int was_non_secure;

static inline __attribute__((always_inline)) void fill_registers(void) {
    __asm__ volatile("ldr r0, =%c0\n mov r1, r0\n mov r2, r0\n mov r3, r0\n mov r4, r0\n"
                     "mov r8, r0\n mov r11, r0\n mov r12, r0\n"
#ifdef __ARM_FP
                     "vdup.32 q0, r0\n vdup.32 q3, r0\n vdup.32 q4, r0\n vdup.32 q7, r0"
#endif
                     : : "i"(SECRET)
                     : "r0", "r1", "r2", "r3", "r4", "r8", "r11", "r12", "q0", "q3", "q4", "q7");
}

ENTRY int add(int a, int8_t b, _Bool c) {
    was_non_secure = cmse_nonsecure_caller();
    return a + b + c;
}

ENTRY float halve(float x) {
    return x / 2;
}

ENTRY Padded padded(void) {
    Padded result;
    memset(&result, 0xff, sizeof result);
    return result;
}

ENTRY void spoil(void) {
    fill_registers();
}

ENTRY int accepts(void *start, uint32_t size) {
    return cmse_check_address_range(start, size, CMSE_NONSECURE | CMSE_MPU_READWRITE) == start;
}

static void open_region(uint32_t number, uint32_t first, uint32_t last, uint32_t is_callable) {
    REGISTER(0xe000edd8) = number;
    REGISTER(0xe000eddc) = first;
    REGISTER(0xe000ede0) = (last & ~31U) | is_callable << 1 | 1;
}

static void partition(void) {
    open_region(0, 0x20000000, 0x2007ffff, 0);
    open_region(1, 0x70000, 0x70fff, 1);
    REGISTER(0xe000edd0) = 1;           // SAU_CTRL
    REGISTER(0xe000ed8c) |= 3 << 10;    // NSACR
    REGISTER(0xe002ed88) |= 0xf << 20;  // CPACR_NS
    REGISTER(0xe000ef34) |= 1 << 26;    // FPCCR.TS: s16 to s31 are secret too
    __asm__ volatile("msr msp_ns, %0\n dsb\n isb" : : "r"(0x20080000) : "memory");
}

// What GCC for Armv8.0-M would emit.
static int call_by_helper(uintptr_t target) {
    register uintptr_t address __asm__("r4") = target & ~1U;
    register int result __asm__("r0");
    __asm__ volatile("ldr r5, =%c2\n clrm {r0-r3}\n"
#ifdef __ARM_FP
                     "vdup.32 q4, r5\n vscclrm {s0-s15, vpr}\n"
#endif
                     "bl __gnu_cmse_nonsecure_call"
                     : "=r"(result), "+r"(address) : "i"(SECRET)
                     : "r1", "r2", "r3", "r5", "r12", "lr", "q0", "q1", "q2", "q3", "q4", "memory");
    return result;
}

int main(void) {
    partition();
    Services *services = (Services *)0x20000000;
    EXPECT(!cmse_TT(services).flags.secure && cmse_TT((void *)input).flags.secure);
    EXPECT(cmse_TTA(services).flags.nonsecure_readwrite_ok);
    EXPECT(cmse_check_pointed_object(services, CMSE_NONSECURE) == services);
    EXPECT(add(1, 2, 0) == 3 && !was_non_secure);

    int failed = cmse_nsfptr_create(services->run)();
    if (failed)
        return 200 + failed;
    EXPECT(was_non_secure);

    int a = input[0], b = input[1], c = input[2], d = input[3], e = input[4];
    float kept = level;
    fill_registers();
    EXPECT(services->snoop() == 0);
    fill_registers();
    EXPECT(services->choose(1.0f, 2.0f) == 2.0f);
    EXPECT(services->vandal() == -128);
    EXPECT(a + b + c + d + e == 15 && kept == 2.5f);
    EXPECT(services->echo(padded()) == 0x1fff);
    EXPECT(call_by_helper((uintptr_t)services->snoop) == 0);
    return 0;
}
