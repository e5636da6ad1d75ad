// Special registers through extended asm, wrapped the way vendor headers wrap them. Volatile asm
// must keep its order and never be merged, and a "memory" clobber must make plain globals be stored
// before and reloaded after.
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
#define ICSR (*(volatile uint32_t *)0xE000ED04UL)
#define PENDSV_PRIORITY (*(volatile uint8_t *)0xE000ED22UL)
#define PENDSV_SET (1UL << 28)

#define READER(name, reg)                                                                          \
    FORCE_INLINE uint32_t name(void) {                                                             \
        uint32_t v;                                                                                \
        __asm volatile("MRS %0, " reg : "=r"(v));                                                  \
        return v;                                                                                  \
    }
#define WRITER(name, reg)                                                                          \
    FORCE_INLINE void name(uint32_t v) {                                                           \
        __asm volatile("MSR " reg ", %0" : : "r"(v) : "memory");                                   \
    }

READER(get_primask, "primask")
WRITER(set_primask, "primask")
READER(get_basepri, "BASEPRI")
WRITER(set_basepri, "basepri")
WRITER(raise_basepri, "basepri_max")
READER(get_faultmask, "faultmask")
READER(get_ipsr, "ipsr")
READER(get_msp, "msp")
READER(get_psplim, "psplim")
WRITER(set_psplim, "psplim")

FORCE_INLINE void irq_off(void) {
    __asm volatile("cpsid i" : : : "memory");
}
FORCE_INLINE void settle(void) {
    __asm volatile("dsb 0xF\n\tisb 0xF" ::: "memory");
}
FORCE_INLINE uint32_t get_fpscr(void) {
    uint32_t v;
    __asm volatile("VMRS %0, fpscr" : "=r"(v));
    return v;
}
FORCE_INLINE void set_fpscr(uint32_t v) {
    __asm volatile("VMSR fpscr, %0" : : "r"(v) : "memory");
}

// Not volatile on purpose: only the clobbers protect them.
static uint32_t request, reply, entries, exception_number;

void PendSV_Handler(void) {
    exception_number = get_ipsr();
    reply = request * 3;
    entries++;
}

int main(void) {
    CHECK(1, get_primask() == 0 && get_ipsr() == 0);
    CHECK(2, get_msp() % 4 == 0);
    PENDSV_PRIORITY = 0x80;

    uint32_t outer = get_primask();
    irq_off();
    uint32_t inner = get_primask();
    CHECK(3, outer == 0 && inner == 1);
    request = 5;
    ICSR = PENDSV_SET;
    set_primask(inner);
    settle();
    CHECK(4, entries == 0);
    request = 7;
    set_primask(outer);
    settle();
    request = 9;
    CHECK(5, entries == 1 && reply == 21);
    CHECK(6, exception_number == 14);

    set_basepri(0x40);
    raise_basepri(0xC0);
    CHECK(7, get_basepri() == 0x40);
    ICSR = PENDSV_SET;
    settle();
    CHECK(8, entries == 1);
    set_basepri(0xC0);
    settle();
    CHECK(9, entries == 2 && reply == 27);
    set_basepri(0);

    uint32_t total = 0;
    for (uint32_t i = 0; i < 10; i++) {
        request = i;
        settle();
        ICSR = PENDSV_SET;
        settle();
        total += reply;
    }
    CHECK(10, total == 135 && entries == 12);

    __asm volatile("cpsid f" ::: "memory");
    uint32_t masked = get_faultmask();
    __asm volatile("cpsie f" ::: "memory");
    CHECK(11, masked == 1 && get_faultmask() == 0);

    set_psplim(0x20000108);
    CHECK(12, get_psplim() == 0x20000108);
    set_psplim(0);

    static volatile float one = 1.0f, three = 3.0f, nearest, truncated;
    uint32_t fpscr = get_fpscr();
    nearest = one / three;
    set_fpscr(fpscr | 3UL << 22);
    truncated = one / three;
    set_fpscr(fpscr);
    CHECK(13, nearest == 0x1.555556p-2f && truncated == 0x1.555554p-2f);

    __asm volatile("nop; sev; wfe; clrex; dmb 0xF");
    return 0;
}
