@ A whole image: a vector table, and reset code that meets an undefined instruction with no handler.
    .syntax unified
    .thumb
    .word STACK, _start
    .space 56
    .global _start
    .type _start, %function
_start:
    udf #0
