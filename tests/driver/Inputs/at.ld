/* Puts everything at ORIGIN_ADDRESS, which the command line defines. */
SECTIONS { .text ORIGIN_ADDRESS : { *(.text) } }
