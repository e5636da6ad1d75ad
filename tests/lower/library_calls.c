// Library calls become operations when that is allowed and the target has them.
// RUN: mcc -O2 --passes= --emit=ir -mfloat-abi=hard -mfpu=fpv5-sp-d16 %s | FileCheck %s
// RUN: mcc -O2 --passes= --emit=ir -fno-builtin %s | FileCheck %s --check-prefix=OFF
#include <math.h>
#include <string.h>

// CHECK-LABEL: func @f(
// CHECK: memcpy %
// CHECK: memset %
// CHECK: ffloor
// CHECK: call @floor(
// CHECK: fsqrt
// CHECK: call @sqrtf(
// OFF: call @memcpy(
// OFF: memset %
// OFF: call @floorf(
void f(float *p, double *q) {
    memcpy(p, q, 4);
    __builtin_memset(p, 0, 4);
    *p = floorf(*p);
    *q = floor(*q);
    *p = sqrtf(*p);
}
