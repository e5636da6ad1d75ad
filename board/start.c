// From reset to main. QEMU's ELF loader has already placed .data and cleared .bss.
#include <errno.h>
#include <stddef.h>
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

// newlib's starts the heap at `end`, a name that a program may use for something else, and refuses
// to pass the stack pointer, which a task may have below the heap. Both are weak, so this one
// stands in a file that is linked before it.
__attribute__((weak)) void *_sbrk(ptrdiff_t growth) {
    static uintptr_t used;
    uintptr_t start = (uintptr_t)__end__, before = used;
    uintptr_t limit = &__heap_limit ? __heap_limit : (uintptr_t)__stack_limit;
    if (used + (uintptr_t)growth > limit - start) {
        errno = ENOMEM;
        return (void *)-1;
    }
    used += (uintptr_t)growth;
    return (void *)(start + before);
}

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
