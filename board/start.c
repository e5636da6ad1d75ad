// From reset to main. QEMU's ELF loader has already placed .data and cleared .bss.
#include <stdlib.h>

#include "board/board.h"

#define SCB_CCR (*(volatile uint32_t *)0xe000ed14)
#define CCR_LOOP_CACHE (1U << 19)

int main(int argc, char **argv);

// newlib's.
void initialise_monitor_handles(void);
void __libc_init_array(void);
void __libc_fini_array(void);
extern uintptr_t __heap_limit __attribute__((weak));

void __mcc_start(void) {
    SCB_CCR |= CCR_LOOP_CACHE;
    if (&__heap_limit)
        __heap_limit = (uintptr_t)__stack_limit;
    initialise_monitor_handles();
    char **argv;
    int argc = __mcc_read_arguments(&argv);
    atexit(__libc_fini_array);
    __libc_init_array();
    exit(main(argc, argv));
}
