// The vector table, and the way from reset.S to main.
#include <stdlib.h>
#include <string.h>

// From firmware.ld.
extern char __stack[], __data_load__[], __data_start__[], __data_end__[];
extern char __bss_start__[], __bss_end__[];

// newlib's.
void initialise_monitor_handles(void);
void __libc_init_array(void);

void Reset_Handler(void);
void Samples_Handler(void);
int main(void);

typedef void Handler(void);

// NMI and the faults end the program. Any other exception without a handler becomes a fault.
__attribute__((section(".vectors"), used)) static const struct {
    void *stack;
    Handler *reset, *exceptions[14], *interrupts[1];
} vectors = {__stack, Reset_Handler, {abort, abort, abort, abort, abort}, {Samples_Handler}};

void start(void) {
    memcpy(__data_start__, __data_load__, (size_t)(__data_end__ - __data_start__));
    memset(__bss_start__, 0, (size_t)(__bss_end__ - __bss_start__));
    initialise_monitor_handles();
    __libc_init_array();
    exit(main());
}
