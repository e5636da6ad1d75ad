// The vector table, with CMSIS's names. The linker script sends each handler that the program does
// not define to Default_Handler. A program that defines `__Vectors` replaces the whole table.
#include "board/board.h"

typedef void Handler(void);

Handler Reset_Handler, Default_Handler, NMI_Handler, HardFault_Handler, MemManage_Handler,
    BusFault_Handler, UsageFault_Handler, SecureFault_Handler, SVC_Handler, DebugMon_Handler,
    PendSV_Handler, SysTick_Handler, Interrupt0_Handler, Interrupt1_Handler, Interrupt2_Handler,
    Interrupt3_Handler, Interrupt4_Handler, Interrupt5_Handler, Interrupt6_Handler,
    Interrupt7_Handler, Interrupt8_Handler, Interrupt9_Handler;

enum { EXCEPTION_COUNT = 16, NAMED_INTERRUPTS = 10, INTERRUPT_COUNT = 128 };

// clang-format off
__attribute__((section(".vectors"), used))
Handler *const __Vectors[EXCEPTION_COUNT + INTERRUPT_COUNT] = {
    (Handler *)__stack, Reset_Handler, NMI_Handler, HardFault_Handler,
    MemManage_Handler, BusFault_Handler, UsageFault_Handler, SecureFault_Handler,
    [11] = SVC_Handler, DebugMon_Handler,
    [14] = PendSV_Handler, SysTick_Handler,
    Interrupt0_Handler, Interrupt1_Handler, Interrupt2_Handler, Interrupt3_Handler,
    Interrupt4_Handler, Interrupt5_Handler, Interrupt6_Handler, Interrupt7_Handler,
    Interrupt8_Handler, Interrupt9_Handler,
    [EXCEPTION_COUNT + NAMED_INTERRUPTS ... EXCEPTION_COUNT + INTERRUPT_COUNT - 1] =
        Default_Handler,
};
// clang-format on
