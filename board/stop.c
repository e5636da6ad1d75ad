// How a program ends. These replace librdimon's, so that `abort` has a status of its own.
#include "board/board.h"

enum { APPLICATION_EXIT = 0x20026, SIGNAL_STATUS_BASE = 128 };

void __mcc_stop(int status) {
    const int request[2] = {APPLICATION_EXIT, status};
    for (;;)
        __mcc_semihost(SYS_EXIT_EXTENDED, request);
}

__attribute__((weak)) _Noreturn void _exit(int status) {
    __mcc_stop(status);
}

// There is one process, and the status is what a shell gives for one that a signal has ended.
__attribute__((weak)) int _kill(int process, int signal) {
    (void)process;
    if (signal != 0)
        __mcc_stop(SIGNAL_STATUS_BASE + signal);
    return 0;
}
