@ The vector table, and the way from reset to main.

    .syntax unified
    .thumb

    .section .vectors, "a"
    .word __stack
    .word Reset_Handler
    .rept 13                    @ NMI to PendSV
    .word Default_Handler
    .endr
    .word SysTick_Handler

    .text
    .global Reset_Handler
    .thumb_func
Reset_Handler:
    ldr r0, =0xe000ed88         @ CPACR: turn on the FPU and Helium before any C runs
    mov r1, #0xf << 20
    str r1, [r0]
    dsb
    isb

    ldr r0, =__data_start__
    ldr r1, =__data_load__
    ldr r2, =__data_end__
    subs r2, r2, r0
    bl memcpy

    ldr r0, =__bss_start__
    movs r1, #0
    ldr r2, =__bss_end__
    subs r2, r2, r0
    bl memset

    bl initialise_monitor_handles
    bl __libc_init_array
    bl main
    bl exit

    .thumb_func
Default_Handler:
    bl abort
