@ The lock that atomic.c takes: it masks interrupts, and gives the old mask for the unlock.
@ Unprivileged code can't mask them, so there it faults rather than go on unprotected.
    .syntax unified
    .thumb
    .section .text.__mcc_atomic_lock, "ax", %progbits
    .weak __mcc_atomic_lock
    .type __mcc_atomic_lock, %function
__mcc_atomic_lock:
    mrs r0, primask
    cpsid i
    mrs r1, primask
    cbz r1, 1f
    dmb
    bx lr
1:  udf #0
    .size __mcc_atomic_lock, . - __mcc_atomic_lock

    .section .text.__mcc_atomic_unlock, "ax", %progbits
    .weak __mcc_atomic_unlock
    .type __mcc_atomic_unlock, %function
__mcc_atomic_unlock:
    dmb
    msr primask, r0
    bx lr
    .size __mcc_atomic_unlock, . - __mcc_atomic_unlock
