@ A main that returns 7.
    .syntax unified
    .thumb
    .global main
    .type main, %function
main:
    movs r0, #7
    bx lr
