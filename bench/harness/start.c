/* Start-up code for QEMU's mps3-an547: vector table, reset and fault reporting. Built by GCC. */
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#define SCB_CCR (*(volatile uint32_t *)0xE000ED14)
#define SCB_CFSR (*(volatile uint32_t *)0xE000ED28)
#define SCB_MMFAR (*(volatile uint32_t *)0xE000ED34)
#define SCB_BFAR (*(volatile uint32_t *)0xE000ED38)
#define SCB_CPACR (*(volatile uint32_t *)0xE000ED88)

#define CCR_LOB (1u << 19)
#define CPACR_CP10_CP11 (0xFu << 20)
#define CFSR_MMFAR_VALID (1u << 7)
#define CFSR_BFAR_VALID (1u << 15)

enum { FAULT_EXIT_CODE = 139, SYS_GET_CMDLINE = 0x15, MAX_ARGS = 32, IRQ_COUNT = 128 };

extern char __stack[], __stack_limit[];
extern int main(int argc, char **argv);
extern void initialise_monitor_handles(void);
extern void __libc_init_array(void);
extern void __libc_fini_array(void);

/* Newlib calls these around the init and fini arrays. */
__attribute__((weak)) void _init(void) {}
__attribute__((weak)) void _fini(void) {}

static char *put_field(char *p, const char *label, uint32_t value) {
    while (*label)
        *p++ = *label++;
    for (int shift = 28; shift >= 0; shift -= 4)
        *p++ = "0123456789abcdef"[value >> shift & 15];
    return p;
}

/* Avoids stdio, whose state may be what was damaged. */
__attribute__((used)) static void report_fault(const uint32_t *frame, uint32_t exception) {
    char line[128], *p = line;
    uint32_t status = SCB_CFSR;

    p = put_field(p, "\nFAULT exception=0x", exception);
    p = put_field(p, " pc=0x", frame[6]);
    p = put_field(p, " lr=0x", frame[5]);
    p = put_field(p, " cfsr=0x", status);
    if (status & (CFSR_MMFAR_VALID | CFSR_BFAR_VALID))
        p = put_field(p, " address=0x", status & CFSR_MMFAR_VALID ? SCB_MMFAR : SCB_BFAR);
    *p++ = '\n';
    write(STDOUT_FILENO, line, p - line);
    _exit(FAULT_EXIT_CODE);
}

/* Lifts the stack limit first, so that a stack overflow can be reported too. */
__attribute__((naked)) void Default_Handler(void) {
    __asm volatile("movs r0, #0\n"
                   "msr msplim, r0\n"
                   "tst lr, #4\n"
                   "ite eq\n"
                   "mrseq r0, msp\n"
                   "mrsne r0, psp\n"
                   "mrs r1, ipsr\n"
                   "b report_fault");
}

/* Splits the semihosting command line at spaces and returns the number of words. */
static int read_arguments(char **argv) {
    static char line[1024];
    struct {
        char *text;
        uint32_t size;
    } request = {line, sizeof line};
    register uint32_t result __asm("r0") = SYS_GET_CMDLINE;
    register void *block __asm("r1") = &request;
    int argc = 0;

    __asm volatile("bkpt 0xab" : "+r"(result) : "r"(block) : "memory");
    if (result != 0)
        return 0;
    for (char *p = line; *p; p++) {
        if (*p == ' ')
            *p = '\0';
        else if ((p == line || !p[-1]) && argc < MAX_ARGS)
            argv[argc++] = p;
    }
    return argc;
}

__attribute__((noinline, noreturn)) static void run_program(void) {
    static char *argv[MAX_ARGS + 1];

    initialise_monitor_handles();
    int argc = read_arguments(argv);
    atexit(__libc_fini_array);
    __libc_init_array();
    exit(main(argc, argv));
}

void Reset_Handler(void) {
    SCB_CPACR |= CPACR_CP10_CP11;
    SCB_CCR |= CCR_LOB;
    __asm volatile("msr msplim, %0\n dsb\n isb" : : "r"(__stack_limit) : "memory");
    run_program();
}

#define WEAK_HANDLER(name) void name(void) __attribute__((weak, alias("Default_Handler"), nothrow))
WEAK_HANDLER(NMI_Handler);
WEAK_HANDLER(HardFault_Handler);
WEAK_HANDLER(MemManage_Handler);
WEAK_HANDLER(BusFault_Handler);
WEAK_HANDLER(UsageFault_Handler);
WEAK_HANDLER(SecureFault_Handler);
WEAK_HANDLER(SVC_Handler);
WEAK_HANDLER(DebugMon_Handler);
WEAK_HANDLER(PendSV_Handler);
WEAK_HANDLER(SysTick_Handler);
WEAK_HANDLER(Interrupt0_Handler);
WEAK_HANDLER(Interrupt1_Handler);
WEAK_HANDLER(Interrupt2_Handler);
WEAK_HANDLER(Interrupt3_Handler);
WEAK_HANDLER(Interrupt4_Handler);
WEAK_HANDLER(Interrupt5_Handler);
WEAK_HANDLER(Interrupt6_Handler);
WEAK_HANDLER(Interrupt7_Handler);

__attribute__((section(".vectors"), used)) void *const __Vectors[16 + IRQ_COUNT] = {
    __stack,
    Reset_Handler,
    NMI_Handler,
    HardFault_Handler,
    MemManage_Handler,
    BusFault_Handler,
    UsageFault_Handler,
    SecureFault_Handler,
    [11] = SVC_Handler,
    DebugMon_Handler,
    [14] = PendSV_Handler,
    SysTick_Handler,
    Interrupt0_Handler,
    Interrupt1_Handler,
    Interrupt2_Handler,
    Interrupt3_Handler,
    Interrupt4_Handler,
    Interrupt5_Handler,
    Interrupt6_Handler,
    Interrupt7_Handler,
    [24 ... 16 + IRQ_COUNT - 1] = Default_Handler,
};
