@ Opens _init and _fini. The linker puts whatever else is in their sections after this, and crtn.o
@ closes them.

    .syntax unified
    .thumb

    .macro open name, section
    .section \section, "ax", %progbits
    .p2align 2
    .weak \name
    .type \name, %function
\name:
    push {r3, r4, r5, r6, r7, lr}
    .endm

open _init, .init
open _fini, .fini
