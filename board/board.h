// What the parts of the bundled board share. They are linked into users' programs, so every
// global name is either CMSIS's, newlib's or a reserved one.
#pragma once

#include <stdint.h>

// From the linker script.
extern char __end__[], __stack[], __stack_limit[];
extern char __mcc_arguments[], __mcc_arguments_end[];

enum {
    SYS_WRITE0 = 0x04,
    SYS_RENAME = 0x0f,
    SYS_ERRNO = 0x13,
    SYS_GET_CMDLINE = 0x15,
    SYS_EXIT_EXTENDED = 0x20,
};

// Asks the host to carry out one of Arm's semihosting operations, and returns its answer.
int __mcc_semihost(int operation, const void *parameter);
// Ends the emulation with `status`, and runs nothing more of the program.
_Noreturn void __mcc_stop(int status);

// Reads the command line from the host, and returns `argc`.
int __mcc_read_arguments(char ***argv);

// entry.s calls these two. `frame` is what the processor pushed on taking `exception`.
_Noreturn void __mcc_start(void);
_Noreturn void __mcc_report_fault(const uint32_t *frame, uint32_t exception);
