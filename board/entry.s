@ The few steps of the board that C can't spell.

    .syntax unified
    .thumb

    .macro function name, binding
    .section .text.\name, "ax", %progbits
    .\binding \name
    .type \name, %function
\name:
    .endm

@ Compiled code may use FP and vector registers anywhere, so they are turned on before any runs.
function Reset_Handler, weak
    ldr r0, =0xe000ed88         @ CPACR
    ldr r1, [r0]
    orr r1, r1, #0xf << 20      @ full access to coprocessors 10 and 11
    str r1, [r0]
    ldr r0, =__stack_limit
    msr msplim, r0
    dsb
    isb
    b __mcc_start
    .size Reset_Handler, . - Reset_Handler

@ Moves to a stack of its own, so that an overflow or a wild stack pointer can be reported too.
function Default_Handler, weak
    tst lr, #4                  @ which stack holds the frame
    ite eq
    mrseq r0, msp
    mrsne r0, psp
    movs r1, #0
    msr msplim, r1
    ldr sp, =__mcc_fault_stack
    mrs r1, ipsr
    b __mcc_report_fault
    .size Default_Handler, . - Default_Handler

function __mcc_semihost, global
    bkpt 0xab
    bx lr
    .size __mcc_semihost, . - __mcc_semihost
