/* The types of the Helium intrinsics. The intrinsics themselves are built into the compiler. */
#ifndef __ARM_MVE_H
#define __ARM_MVE_H

#ifndef __ARM_FEATURE_MVE
#error "arm_mve.h needs a processor with MVE, such as -mcpu=cortex-m55, and a hard or softfp ABI"
#else

#include <stdint.h>

#define __MCC_VECTORS(element, name)                                                               \
    typedef element name##_t __attribute__((__vector_size__(16)));                                 \
    typedef struct name##x2_t {                                                                    \
        name##_t val[2];                                                                           \
    } name##x2_t;                                                                                  \
    typedef struct name##x4_t {                                                                    \
        name##_t val[4];                                                                           \
    } name##x4_t

typedef uint16_t mve_pred16_t;
__MCC_VECTORS(int8_t, int8x16);
__MCC_VECTORS(int16_t, int16x8);
__MCC_VECTORS(int32_t, int32x4);
__MCC_VECTORS(int64_t, int64x2);
__MCC_VECTORS(uint8_t, uint8x16);
__MCC_VECTORS(uint16_t, uint16x8);
__MCC_VECTORS(uint32_t, uint32x4);
__MCC_VECTORS(uint64_t, uint64x2);

#if __ARM_FEATURE_MVE & 2
typedef __fp16 float16_t;
typedef float float32_t;
__MCC_VECTORS(float16_t, float16x8);
__MCC_VECTORS(float32_t, float32x4);
#endif

#undef __MCC_VECTORS

#ifdef __ARM_MVE_PRESERVE_USER_NAMESPACE
#pragma mcc mve_intrinsics prefixed
#else
#pragma mcc mve_intrinsics
#endif

#endif
#endif
