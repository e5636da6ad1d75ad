// Compiled code may use FP and vector registers anywhere, so they are turned on before any runs.

#define CPACR 0xe000ed88
#define FULL_ACCESS (0xf << 20)

    .syntax unified
    .thumb
    .text
    .global Reset_Handler
    .thumb_func
Reset_Handler:
    ldr r0, =CPACR
    mov r1, #FULL_ACCESS
    str r1, [r0]
    dsb
    isb
    b start
