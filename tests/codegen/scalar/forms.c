// Selection finds the instructions that do several things at once.
// RUN: mcc -O2 -S -o - %s | FileCheck %s
#include <stdint.h>

// CHECK-LABEL: shifted:
// CHECK-NEXT: eor r0, r0, r1, lsr #7
unsigned shifted(unsigned a, unsigned b) { return a ^ b >> 7; }

// CHECK-LABEL: field:
// CHECK-NEXT: ubfx r0, r0, #5, #11
unsigned field(unsigned a) { return a >> 5 & 0x7ff; }

// CHECK-LABEL: insert:
// CHECK-NEXT: bfi r0, r1, #4, #8
unsigned insert(unsigned a, unsigned b) { return (a & ~0xff0u) | (b << 4 & 0xff0); }

// CHECK-LABEL: accumulate:
// CHECK-NEXT: mla r0, r1, r2, r0
int accumulate(int a, int b, int c) { return a + b * c; }

// CHECK-LABEL: wide:
// CHECK-NEXT: smlal r0, r1, r2, r3
int64_t wide(int64_t a, int b, int c) { return a + (int64_t)b * c; }

// CHECK-LABEL: saturate:
// CHECK-NEXT: ssat r0, #16, r0, asr #3
int saturate(int a) { a >>= 3; return a > 32767 ? 32767 : a < -32768 ? -32768 : a; }

// CHECK-LABEL: choose:
// CHECK-NEXT: cmp r0, r1
// CHECK-NEXT: csel r0, r2, r3, lt
int choose(int a, int b, int c, int d) { return a < b ? c : d; }

// CHECK-LABEL: long_shift:
// CHECK-NEXT: lsll r0, r1, r2
uint64_t long_shift(uint64_t a, int n) { return a << n; }

// CHECK-LABEL: both:
// CHECK-NEXT: ldrd
int both(const int *p) { return p[2] - p[3]; }

// CHECK-LABEL: append:
// CHECK-NEXT: strh r1, [r0], #2
int16_t *append(int16_t *p, int16_t x) { *p = x; return p + 1; }

// CHECK-LABEL: neighbours:
// CHECK-NEXT: ldr r0, .L
// CHECK-NEXT: ldrd
int first = 1, second = 2;
int neighbours(void) { return first - second; }
