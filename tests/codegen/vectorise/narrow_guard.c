// The test that guards a loop with a narrow counter shows that its first index has not wrapped, so
// the address needs no set-up.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
// CHECK-NOT: {{uxt|sub|add}}
// CHECK: wlstp.8
void invert(signed char *data, unsigned short size) {
    while (size--)
        data[size] = (signed char)~data[size];
}
