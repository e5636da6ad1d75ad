// A volatile bit-field is reached at its declared width; others keep off their neighbours' bytes.
// RUN: mcc -O2 --passes= --emit=ir %s | FileCheck %s
struct Mixed {
    char before;
    unsigned field : 4;
    short after;
};
extern struct Mixed plain;
extern volatile struct {
    unsigned low : 8, high : 8;
} device;

// CHECK: i8 = load @plain+1
// CHECK: store @plain+1,
// CHECK: i32 = load @device volatile
// CHECK: store @device, %{{[0-9]+}} volatile
void f(void) {
    plain.field = 3;
    device.high = 1;
}
