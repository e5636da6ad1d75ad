// Counted innermost loops get the hardware-loop operations, and placing them again changes nothing.
// RUN: mcc -O2 --emit=ir %s -o %t.ir
// RUN: FileCheck %s < %t.ir
// RUN: mcc --passes=hardware-loops %t.ir | FileCheck %s

// CHECK-LABEL: func @elements(
// CHECK: loop.elements %1, 4
// CHECK: [[MASK:%[0-9]+]]: i1x4 = active_mask
// CHECK: masked_store {{.*}}, [[MASK]]
// CHECK: loop.end {{%[0-9]+}}, 4
// CHECK-NOT: loop.
void elements(unsigned *x, unsigned n) {
    for (unsigned i = 0; i < n; i++)
        x[i] *= 3;
}

// CHECK-LABEL: func @early_exit(
// CHECK: loop.iterations %1
// CHECK: loop.end {{%[0-9]+}}, 1
// CHECK-NOT: loop.
int early_exit(const char *text, int n) {
    for (int i = 0; i < n; i++)
        if (text[i] == ',')
            return i;
    return -1;
}

// A count of zero means 2^32 rounds here, but one round to the hardware.
// CHECK-LABEL: func @full_period(
// CHECK-NOT: loop.
void full_period(volatile unsigned *port, unsigned n) {
    do
        *port = n;
    while (--n);
}

// The division is a call.
// CHECK-LABEL: func @hidden_call(
// CHECK-NOT: loop.
void hidden_call(long long *x, long long divisor, int n) {
    for (int i = 0; i < n; i++)
        x[i] /= divisor;
}
