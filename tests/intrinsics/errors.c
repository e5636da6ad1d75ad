// A wrong use of an intrinsic gets an error that says what would be right.
// RUN: not mcc -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not mcc -fsyntax-only -march=armv8.1-m.main+mve -DINTEGER %s 2>&1 \
// RUN:     | FileCheck %s --check-prefix=INTEGER
#include <arm_mve.h>

void wrong(int32x4_t a, int16x8_t b, uint32x4_t u, int n) {
#ifdef INTEGER
    // INTEGER: error: 'vcvtq_f32_s32' needs MVE with floating point
    vcvtq_f32_s32(a);
    // INTEGER: error: 'float32x4_t' needs MVE with floating point
    float32x4_t f;
    // INTEGER: error: 'float16x8_t' needs MVE with floating point
    n = sizeof(float16x8_t);
#endif
    // CHECK: error: the intrinsic 'vaddq_s32' can only be called, and has no address
    (void)&vaddq_s32;
    // CHECK: error: the lane of 'vgetq_lane_s32' must be from 0 to 3, not 4
    vgetq_lane_s32(a, 4);
    // CHECK: error: the immediate of 'vshrq' must be from 1 to 16, not 0
    vshrq(b, 0);
    // CHECK: error: the immediate of 'vshlq_n' must be an integer constant
    vshlq_n(a, n);
    // CHECK: error: the step of 'vidupq_u8' must be 1, 2, 4 or 8, not 3
    vidupq_u8(0, 3);
    // CHECK: error: the offset of {{.*}} must be a multiple of 4 from -508 to 508, not 6
    vldrwq_gather_base_s32(u, 6);
    // CHECK: error: the immediate of 'vorrq' must be a lane with only one byte that is not 0
    vorrq(a, 0x101);
    // CHECK: error: 'vaddq' cannot take (int32x4_t, int16x8_t); it takes (int32x4_t, int32x4_t) or
    vaddq(a, b);
    // CHECK: error: incompatible types when passing 'int16x8_t' {{.*}} of type 'int32x4_t'
    vabsq_s32(b);
    // CHECK: error: too few arguments
    vaddq_m_s32(a, a, a);
}
