/* The bundled board: QEMU's mps3-an547, a Cortex-M55.
   QEMU loads each section where it runs, so nothing is copied at reset. */
MEMORY
{
  BOOT (rx) : ORIGIN = 0x00000000, LENGTH = 512K
  CODE (rx) : ORIGIN = 0x01000000, LENGTH = 2M
  DATA (rw) : ORIGIN = 0x60000000, LENGTH = 128M
}

ENTRY(Reset_Handler)

/* Above the sections, from the bottom: the heap, the stack, the arguments and the stack on which
   faults are reported. */
PROVIDE(end = ORIGIN(DATA) + LENGTH(DATA));
PROVIDE(_end = ORIGIN(DATA) + LENGTH(DATA));
PROVIDE(__end__ = ORIGIN(DATA) + LENGTH(DATA));
__stack_limit = 0x6f000000;
__stack = __stack_limit + 16M;
__mcc_arguments = __stack;
__mcc_arguments_end = __mcc_arguments + 1M;
__mcc_fault_stack = __mcc_arguments_end + 4K;

PROVIDE(NMI_Handler = Default_Handler);
PROVIDE(HardFault_Handler = Default_Handler);
PROVIDE(MemManage_Handler = Default_Handler);
PROVIDE(BusFault_Handler = Default_Handler);
PROVIDE(UsageFault_Handler = Default_Handler);
PROVIDE(SecureFault_Handler = Default_Handler);
PROVIDE(SVC_Handler = Default_Handler);
PROVIDE(DebugMon_Handler = Default_Handler);
PROVIDE(PendSV_Handler = Default_Handler);
PROVIDE(SysTick_Handler = Default_Handler);
PROVIDE(Interrupt0_Handler = Default_Handler);
PROVIDE(Interrupt1_Handler = Default_Handler);
PROVIDE(Interrupt2_Handler = Default_Handler);
PROVIDE(Interrupt3_Handler = Default_Handler);
PROVIDE(Interrupt4_Handler = Default_Handler);
PROVIDE(Interrupt5_Handler = Default_Handler);
PROVIDE(Interrupt6_Handler = Default_Handler);
PROVIDE(Interrupt7_Handler = Default_Handler);
PROVIDE(Interrupt8_Handler = Default_Handler);
PROVIDE(Interrupt9_Handler = Default_Handler);

SECTIONS
{
  .vectors : { KEEP(*(.vectors .isr_vector)) } > BOOT

  .text : { *(.text .text.*) KEEP(*(.init)) KEEP(*(.fini)) } > CODE
  .ARM.extab : { *(.ARM.extab*) } > CODE
  .ARM.exidx :
  {
    __exidx_start = .;
    *(.ARM.exidx*)
    __exidx_end = .;
  } > CODE

  /* Constants may be large, as model weights are, so they go with the data. */
  .rodata : { *(.rodata .rodata.*) } > DATA
  .preinit_array : ALIGN(4)
  {
    __preinit_array_start = .;
    KEEP(*(.preinit_array))
    __preinit_array_end = .;
  } > DATA
  .init_array : ALIGN(4)
  {
    __init_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
    KEEP(*(.init_array))
    __init_array_end = .;
  } > DATA
  .fini_array : ALIGN(4)
  {
    __fini_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*)))
    KEEP(*(.fini_array))
    __fini_array_end = .;
  } > DATA
  .data : { *(.data .data.*) } > DATA

  /* The one thread uses the initial image of its storage in place. The thread pointer stands
     before it by a control block of 8 bytes, rounded up to the storage's alignment. */
  .tdata : { *(.tdata .tdata.*) } > DATA
  .tbss : { *(.tbss .tbss.*) *(.tcommon) } > DATA
  PROVIDE(__mcc_thread_pointer = (SIZEOF(.tdata) ? ADDR(.tdata) : ADDR(.tbss))
                                 - MAX(8, MAX(ALIGNOF(.tdata), ALIGNOF(.tbss))));

  .bss :
  {
    . += SIZEOF(.tbss) + ALIGNOF(.tbss); /* the linker sets no room aside for .tbss */
    . = ALIGN(4);
    __bss_start__ = .;
    *(.bss .bss.*)
    *(COMMON)
    __bss_end__ = .;
  } > DATA
  .noinit (NOLOAD) : { *(.noinit .noinit.*) } > DATA
}
