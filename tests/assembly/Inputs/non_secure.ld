ENTRY(services)
SECTIONS
{
  . = 0x20000000;
  .text : { KEEP(*(.services)) *(.text*) *(.rodata*) }
  .data : ALIGN(4096) { *(.data*) *(.bss*) }
}
