// Start-up code in C runs with the FPU off, and what it calls afterwards is still vectorised.
// DEFINE: %{flags} =
// DEFINE: %{run} = mcc run %{flags} -nostartfiles --specs=rdimon.specs \
// DEFINE:     -T %S/../../examples/make/firmware.ld -e boot --timeout 60 %s
// REDEFINE: %{flags} = -O0
// RUN: %{run}
// REDEFINE: %{flags} = -O2
// RUN: %{run}
// REDEFINE: %{flags} = -Os -mfloat-abi=softfp
// RUN: %{run}
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// CHECK: letp
#include <stdint.h>
#include <unistd.h>

#define CPACR (*(volatile uint32_t *)0xe000ed88)

extern uint32_t __stack, __data_load__, __data_start__, __data_end__;
extern char __bss_start__[], __bss_end__[];

typedef struct {
    uint32_t words[12];
} Clocks;

Clocks clocks, defaults = {{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}};
uint32_t dividers[12];
volatile int count = 12;
volatile float gain = 0.5F;

static void clear(char *from, const char *to) {
    while (from < to)
        *from++ = 0;
}

__attribute__((noinline)) static void set_up_clocks(void) {
    clocks = defaults;
    for (int i = 0, n = count; i < n; i++)
        dividers[i] = clocks.words[i] * 3;
}

static void enable_fpu(void) {
    CPACR |= 0xfU << 20;
    __asm__ volatile("dsb\n isb" : : : "memory");
}

static int application(void) {
    uint32_t sum = 0;
    for (int i = 0, n = count; i < n; i++)
        sum += dividers[i];
    return (float)sum * gain != 117;
}

void boot(void) {
    const uint32_t *from = &__data_load__;
    for (uint32_t *to = &__data_start__; to < &__data_end__;)
        *to++ = *from++;
    clear(__bss_start__, __bss_end__);
    set_up_clocks();
    enable_fpu();
    if (application())
        __builtin_trap();
    _exit(0);
}

__attribute__((section(".vectors"), used)) static const struct {
    void *stack;
    void (*reset)(void);
} vectors = {&__stack, boot};
