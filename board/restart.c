// The name by which start-up code, such as CMSIS's, enters the C library. Unlike a reset under
// QEMU, it comes with no fresh memory.
#include <string.h>

#include "board/board.h"

extern char __bss_start__[], __bss_end__[];

_Noreturn void _start(void) {
    memset(__bss_start__, 0, (size_t)(__bss_end__ - __bss_start__));
    __mcc_start();
}
