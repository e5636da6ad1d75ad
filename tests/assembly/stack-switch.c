// A boot loader reads its locals after it has set the stack pointer.
// RUN: mcc run -O0 --timeout 60 %s
// RUN: mcc run -O2 --timeout 60 %s
#include <stdint.h>
#include <unistd.h>

static uint64_t new_stack[512];

__attribute__((always_inline)) static inline void set_stack(void *top) {
    __asm__ volatile("MSR msplim, %0\n MSR MSP, %1" : : "r"(0), "r"(top));
}

static void application(int key) {
    _exit(key != 42);
}

__attribute__((noinline)) void boot(void (*entry)(int), int key) {
    set_stack(&new_stack[500]);
    entry(key);
}

int main(void) {
    boot(application, 42);
    return 1;
}
