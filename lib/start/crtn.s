@ Closes the functions that crti.o opens.

    .syntax unified
    .thumb

    .section .init, "ax", %progbits
    pop {r3, r4, r5, r6, r7, pc}

    .section .fini, "ax", %progbits
    pop {r3, r4, r5, r6, r7, pc}
