@ The name by which objects from a C++ compiler register their destructors. Only its address counts.

    .section .rodata.__dso_handle, "a", %progbits
    .p2align 2
    .weak __dso_handle
    .hidden __dso_handle
    .type __dso_handle, %object
__dso_handle:
    .word 0
    .size __dso_handle, . - __dso_handle
