// A three-task round-robin kernel: naked SVC and PendSV handlers, tasks on the process stack, and
// integer and floating-point values that must survive each switch.
// RUN: mcc run -O0 -Werror=external-assembler %s
// RUN: mcc run -O2 -Werror=external-assembler %s
// RUN: mcc run -Os -fno-omit-frame-pointer -Werror=external-assembler %s
#include <stdint.h>

#define CHECK(id, ok)                                                                              \
    do {                                                                                           \
        if (!(ok))                                                                                 \
            return id;                                                                             \
    } while (0)
#define ICSR (*(volatile uint32_t *)0xE000ED04UL)
enum { TASKS = 3, ROUNDS = 20, STACK_WORDS = 512, SVC_START = 5, KERNEL_BASEPRI = 0x40 };

struct task {
    uint32_t *sp;
    struct task *next;
};

// Named only inside asm text, so they need `used` to stay, under these names.
__attribute__((used)) static struct task *current;
__attribute__((used)) static volatile uint32_t svc_number;

static struct task tasks[TASKS];
static uint32_t stacks[TASKS - 1][STACK_WORDS] __attribute__((aligned(8)));
static uint32_t handler_stack[256] __attribute__((aligned(8)));
static volatile uint32_t switches, finished, order, totals[TASKS];
static volatile float levels[TASKS];

__attribute__((used)) static void choose_next(void) {
    current = current->next;
    switches++;
}

__attribute__((naked)) void PendSV_Handler(void) {
    __asm volatile("   .syntax unified          \n"
                   "   mrs r0, psp              \n"
                   "   tst lr, #0x10            \n"
                   "   it eq                    \n"
                   "   vstmdbeq r0!, {s16-s31}  \n"
                   "   stmdb r0!, {r4-r11, lr}  \n"
                   "   ldr r1, =current         \n"
                   "   ldr r1, [r1]             \n"
                   "   str r0, [r1]             \n"
                   "   mov r0, %0               \n"
                   "   msr basepri, r0          \n"
                   "   bl choose_next           \n"
                   "   mov r0, #0               \n"
                   "   msr basepri, r0          \n"
                   "   ldr r1, current_address  \n"
                   "   ldr r1, [r1]             \n"
                   "   ldr r0, [r1]             \n"
                   "   ldmia r0!, {r4-r11, lr}  \n"
                   "   tst lr, #0x10            \n"
                   "   it eq                    \n"
                   "   vldmiaeq r0!, {s16-s31}  \n"
                   "   msr psp, r0              \n"
                   "   bx lr                    \n"
                   "   .align 4                 \n"
                   "current_address: .word current\n" ::"i"(KERNEL_BASEPRI));
}

// Reads the immediate out of the svc instruction and pends the first switch.
__attribute__((naked)) void SVC_Handler(void) {
    __asm volatile("tst lr, #4\n ite eq\n mrseq r0, msp\n mrsne r0, psp\n"
                   "ldr r0, [r0, #24]\n ldrb r0, [r0, #-2]\n"
                   "ldr r1, =svc_number\n str r0, [r1]\n"
                   "ldr r1, =0xE000ED04\n mov r0, #1 << 28\n str r0, [r1]\n bx lr\n .ltorg");
}

// The caller keeps its stack, now through PSP; handlers move to `top`.
__attribute__((naked, noinline)) static void use_process_stack(uint32_t *top
                                                               __attribute__((unused))) {
    __asm volatile(
        "mov r1, sp\n msr psp, r1\n mrs r1, control\n orr r1, r1, #2\n msr control, r1\n isb\n"
        "mov r1, #0\n msr msplim, r1\n msr msp, r0\n bx lr");
}

// A real call, so that the values around it sit in callee-saved registers.
__attribute__((noinline)) static void yield(void) {
    __asm volatile("" ::: "memory");
    ICSR = 1UL << 28;
    __asm volatile("dsb\n isb" ::: "memory");
}

static void work(uint32_t id) {
    uint32_t total = id;
    float level = (float)id;
    for (uint32_t i = 0; i < ROUNDS; i++) {
        total = total * 33 + i;
        level += 0.5f * (float)(id + 1);
        if (i < 2)
            order = order << 4 | (id + 1);
        yield();
    }
    totals[id] = total;
    levels[id] = level;
    finished++;
}

__attribute__((noreturn)) static void task_entry(uint32_t id) {
    work(id);
    for (;;)
        yield();
}

int main(void) {
    for (uint32_t id = 0; id < TASKS; id++) {
        tasks[id].next = &tasks[(id + 1) % TASKS];
        if (id == 0)
            continue;
        uint32_t *sp = stacks[id - 1] + STACK_WORDS - 8;
        sp[7] = 1UL << 24;
        sp[6] = (uint32_t)task_entry & ~1UL;
        sp[0] = id;
        *--sp = 0xFFFFFFFD;
        tasks[id].sp = sp - 8;
    }
    current = &tasks[0];
    CHECK(1, (uint32_t)task_entry & 1);
    *(volatile uint8_t *)0xE000ED22UL = 0xFF;
    use_process_stack(handler_stack + 256);
    __asm volatile("svc %0" ::"i"(SVC_START) : "memory");
    CHECK(2, svc_number == SVC_START && switches == TASKS);
    work(0);
    CHECK(3, finished == TASKS);
    CHECK(4, order == 0x231231);
    for (uint32_t id = 0; id < TASKS; id++) {
        uint32_t total = id;
        for (uint32_t i = 0; i < ROUNDS; i++)
            total = total * 33 + i;
        CHECK(5, totals[id] == total);
        CHECK(6, levels[id] == (float)(id + 10 * (id + 1)));
    }
    return 0;
}
