@ The thread pointer of a program with one thread, which the linker script places. An RTOS defines
@ its own. Callers rely on r1 to r3 being kept, which C can't promise.
    .syntax unified
    .thumb
    .section .text.__aeabi_read_tp, "ax", %progbits
    .weak __aeabi_read_tp
    .type __aeabi_read_tp, %function
__aeabi_read_tp:
    movw r0, #:lower16:__mcc_thread_pointer
    movt r0, #:upper16:__mcc_thread_pointer
    bx lr
    .size __aeabi_read_tp, . - __aeabi_read_tp
