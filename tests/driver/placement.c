// Flags and section names that say where code and data go.
// RUN: mcc -Os -fno-zero-initialized-in-bss -falign-functions=32 -c -o %t.o %s
// RUN: arm-none-eabi-readelf -SW %t.o | FileCheck %s
// RUN: arm-none-eabi-nm %t.o | FileCheck %s --check-prefix=NAMES
// RUN: not mcc -DODD -c -o %t.o %s 2>&1 | FileCheck %s --check-prefix=ODD
// RUN: not mcc -falign-functions=3 -c -o %t.o %s 2>&1 | FileCheck %s --check-prefix=THREE
// CHECK-DAG: ] .retained NOBITS {{.*}} WA
// CHECK-DAG: ] .fast PROGBITS {{.*}} WAX 0 0 32
// CHECK-DAG: ] .log PROGBITS {{[0-9a-f]+ [0-9a-f]+ [0-9a-f]+}} 00 0 0
// NAMES: D given_zero
// NAMES: B left_zero
// ODD: error: the flags or type in section '.odd,"aG"@' are not supported
// THREE: error: '-falign-functions=' needs a power of two
int given_zero = 0, left_zero;

__attribute__((section(".retained,\"aw\",%nobits@"))) int retained[100];
__attribute__((section(".log, \"\", %progbits @"))) const char message[] = "hello";

__attribute__((section(".fast,\"awx\",%progbits//"))) int fast(int x) {
    return x + 1;
}

#ifdef ODD
__attribute__((section(".odd,\"aG\"@"))) int odd;
#endif
