// Describes a fault, or an exception that has no handler, on the host's standard error. It does
// without the C library, whose state may be what was damaged.
#include "board/board.h"

#define SCB_CFSR (*(volatile uint32_t *)0xe000ed28)
#define SCB_HFSR (*(volatile uint32_t *)0xe000ed2c)
#define SCB_MMFAR (*(volatile uint32_t *)0xe000ed34)
#define SCB_BFAR (*(volatile uint32_t *)0xe000ed38)

// The last serial port, on which `mcc run` listens.
#define UART5_DATA (*(volatile uint32_t *)0x59308000)
#define UART5_CONTROL (*(volatile uint32_t *)0x59308008)
#define UART5_DIVIDER (*(volatile uint32_t *)0x59308010)

#define CFSR_MMFAR_VALID (1U << 7)
#define CFSR_BFAR_VALID (1U << 15)
#define CFSR_NO_FRAME (1U << 4 | 1U << 12 | 1U << 20) // the frame could not be pushed
#define HFSR_VECTOR_TABLE (1U << 1)
#define HFSR_BREAKPOINT (1U << 31)

enum { FAULT_STATUS = 139, FRAME_LR = 5, FRAME_PC = 6, FIRST_INTERRUPT = 16 };

static const char *const exception_names[FIRST_INTERRUPT] = {
    [2] = "NMI",         [3] = "HardFault", [4] = "MemManage", [5] = "BusFault", [6] = "UsageFault",
    [7] = "SecureFault", [11] = "SVC",      [12] = "DebugMon", [14] = "PendSV",  [15] = "SysTick",
};

// By bit of CFSR.
static const char *const causes[] = {
    [0] = "instruction fetch from memory that is not executable",
    [1] = "access that the MPU forbids",
    [3] = "MPU fault on return from an exception",
    [4] = "MPU fault on entry to an exception",
    [5] = "MPU fault while saving FP registers",
    [8] = "instruction fetch from a bad address",
    [9] = "access to a bad address",
    [10] = "write to a bad address",
    [11] = "bad stack pointer on return from an exception",
    [12] = "bad stack pointer on entry to an exception",
    [13] = "bad address while saving FP registers",
    [16] = "undefined instruction",
    [17] = "invalid execution state, as after a call through a null or bad pointer",
    [18] = "invalid return from an exception",
    [19] = "FP or vector instruction while the unit is off",
    [20] = "stack overflow",
    [24] = "unaligned access",
    [25] = "division by zero",
};

static void say(const char *text) {
    __mcc_semihost(SYS_WRITE0, text);
}

static void say_number(uint32_t number, uint32_t base, int min_digits) {
    char text[11], *digit = text + sizeof text - 1;
    *digit = '\0';
    for (; number || min_digits > 0; number /= base, min_digits--)
        *--digit = "0123456789abcdef"[number % base];
    say(digit);
}

static void say_register(const char *name, uint32_t value) {
    say(name);
    say("=0x");
    say_number(value, 16, 8);
}

static void say_exception(uint32_t exception) {
    if (exception >= FIRST_INTERRUPT) {
        say("interrupt ");
        say_number(exception - FIRST_INTERRUPT, 10, 1);
    } else {
        say(exception_names[exception] ? exception_names[exception] : "thread mode");
    }
}

// QEMU escalates `bkpt` and `svc` to a HardFault with no cause in the status registers.
static const char *unrecorded_cause(const uint32_t *frame, uint32_t exception) {
    enum { HARD_FAULT = 3, BKPT_OPCODE = 0xbe, SVC_OPCODE = 0xdf };
    if (exception != HARD_FAULT)
        return "the program has no handler for it";
    if (SCB_HFSR & HFSR_VECTOR_TABLE)
        return "the vector table could not be read";
    const volatile uint8_t *code = (const volatile uint8_t *)frame[FRAME_PC];
    if (SCB_HFSR & HFSR_BREAKPOINT || code[1] == BKPT_OPCODE)
        return "breakpoint instruction, with no debugger attached";
    return code[-1] == SVC_OPCODE ? "'svc' while its exception could not be taken"
                                  : "an exception could not be taken";
}

static void say_causes(uint32_t status) {
    const char *separator = ": ";
    for (unsigned bit = 0; bit < sizeof causes / sizeof causes[0]; bit++) {
        if (status >> bit & 1 && causes[bit]) {
            say(separator);
            say(causes[bit]);
            separator = "; ";
        }
    }
}

// `mcc run` looks the two addresses up in the image's debug information.
static void send_addresses(const uint32_t *frame) {
    UART5_DIVIDER = 16;
    UART5_CONTROL = 1;
    for (const char *text = "fault"; *text; text++)
        UART5_DATA = (uint8_t)*text;
    for (int word = FRAME_PC; word >= FRAME_LR; word--) {
        UART5_DATA = ' ';
        for (int shift = 28; shift >= 0; shift -= 4)
            UART5_DATA = (uint8_t) "0123456789abcdef"[frame[word] >> shift & 15];
    }
}

void __mcc_report_fault(const uint32_t *frame, uint32_t exception) {
    uint32_t status = SCB_CFSR;
    say("mcc: processor fault: ");
    say_exception(exception);
    say_causes(status);
    if (!status) {
        say(": ");
        say(unrecorded_cause(frame, exception));
    }
    say("\n   ");
    if (!(status & CFSR_NO_FRAME)) {
        say_register(" pc", frame[FRAME_PC]);
        say_register(" lr", frame[FRAME_LR]);
    }
    if (status & (CFSR_MMFAR_VALID | CFSR_BFAR_VALID))
        say_register(" address", status & CFSR_MMFAR_VALID ? SCB_MMFAR : SCB_BFAR);
    say_register(" sp", (uintptr_t)frame);
    say_register(" cfsr", status);
    say("\n");
    if (!(status & CFSR_NO_FRAME))
        send_addresses(frame);
    __mcc_stop(FAULT_STATUS);
}
