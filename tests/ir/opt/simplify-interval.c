// Two bounds on one value become one unsigned comparison.
// RUN: mcc -O2 --emit=ir %s | FileCheck %s
// CHECK: add %0, -48
// CHECK-NEXT: icmp ult {{.*}}, 10
// CHECK-NOT: icmp
void digit(void);
void f(int c) {
    if (c >= '0' && c <= '9')
        digit();
}
