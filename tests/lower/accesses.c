// An access has its true alignment, its volatility and, where it is safe, a type class.
// RUN: mcc -O2 --passes= --emit=ir %s | FileCheck %s
// RUN: mcc -O2 --passes= --emit=ir -fno-strict-aliasing %s | not grep -w class
// clang-format off
struct __attribute__((packed)) Packed { char tag; int values[2]; } packed;
union { float real; int whole; } either;
typedef int __attribute__((may_alias)) Loose;
typedef int __attribute__((aligned(2))) Halved;
// clang-format on
extern Loose loose;
extern Halved halved;
extern volatile unsigned long device;
extern int plain;
extern float real;

// CHECK: store @plain, 1 class [[INT:[0-9]+]]{{$}}
// CHECK-NEXT: store @device, 2 volatile class [[INT]]{{$}}
// CHECK-NEXT: store @halved, 3 align 2 class [[INT]]{{$}}
// CHECK-NEXT: store @packed+5, 4 align 1 class [[INT]]{{$}}
// CHECK-NEXT: store @loose, 5{{$}}
// CHECK-NEXT: store @either, 6{{$}}
// CHECK-NOT: class [[INT]]
// CHECK: return
void f(void) {
    plain = 1;
    device = 2;
    halved = 3;
    packed.values[1] = 4;
    loose = 5;
    either.whole = 6;
    real = 7;
}
