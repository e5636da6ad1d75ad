/* The board's two tightly coupled memories stand for a chip's flash and RAM. */
MEMORY
{
  FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 512K
  RAM (rw)   : ORIGIN = 0x20000000, LENGTH = 512K
}

ENTRY(Reset_Handler)

SECTIONS
{
  .text :
  {
    KEEP(*(.vectors))
    *(.text .text.* .rodata .rodata.*)
    KEEP(*(.init))
    KEEP(*(.fini))
  } > FLASH
  .ARM.exidx : { *(.ARM.exidx*) } > FLASH
  .init_array : ALIGN(4)
  {
    __init_array_start = .;
    KEEP(*(SORT(.init_array.*) .init_array))
    __init_array_end = .;
  } > FLASH

  .data : ALIGN(8)
  {
    __data_start__ = .;
    *(.data .data.*)
    __data_end__ = .;
  } > RAM AT > FLASH
  __data_load__ = LOADADDR(.data);

  .bss : ALIGN(8)
  {
    __bss_start__ = .;
    *(.bss .bss.* COMMON)
    __bss_end__ = .;
  } > RAM

  /* The heap grows up from here, towards the stack. */
  end = ALIGN(8);
  __end__ = end;
  __stack = ORIGIN(RAM) + LENGTH(RAM);
}
