// `retain` keeps an unreferenced definition through the linker's garbage collection, and with it
// only what shares a section that the program named.
// RUN: mcc -O2 -nostdlib -Wl,--gc-sections,-e,start %s -o %t.elf
// RUN: arm-none-eabi-nm %t.elf | FileCheck --implicit-check-not=dropped %s
// RUN: mcc -O2 -S %s -o %t.s && mcc -nostdlib -Wl,--gc-sections,-e,start %t.s -o %t.elf
// RUN: arm-none-eabi-nm %t.elf | FileCheck --implicit-check-not=dropped %s
// CHECK: kept_code
// CHECK: kept_data
// CHECK: kept_local
// CHECK: kept_named
// CHECK: kept_neighbour
__attribute__((section(".text.start"))) void start(void) {}

int dropped_data = 1, dropped_too = 2;
void dropped_code(void) {}

__attribute__((retain)) void kept_code(void) {}
__attribute__((retain)) int kept_data = 3;
__attribute__((used, retain)) static const char kept_local[] = "1.0";
__attribute__((section("table"))) int kept_neighbour = 4;
__attribute__((section("table"), retain)) int kept_named = 5;
