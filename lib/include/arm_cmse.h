/* TrustZone for Armv8-M: the C interface of Arm's "Armv8-M Security Extensions: Requirements on
 * Development Tools". The parts for the secure state need -mcmse. */
#ifndef _ARM_CMSE_H
#define _ARM_CMSE_H

#include <stddef.h>
#include <stdint.h>

/* What the TT instructions tell of an address. */
typedef union {
    struct cmse_address_info {
        unsigned mpu_region : 8;
#if __ARM_FEATURE_CMSE & 2
        unsigned sau_region : 8;
        unsigned mpu_region_valid : 1;
        unsigned sau_region_valid : 1;
        unsigned read_ok : 1;
        unsigned readwrite_ok : 1;
        unsigned nonsecure_read_ok : 1;
        unsigned nonsecure_readwrite_ok : 1;
        unsigned secure : 1;
        unsigned idau_region_valid : 1;
        unsigned idau_region : 8;
#else
        unsigned : 8;
        unsigned mpu_region_valid : 1;
        unsigned : 1;
        unsigned read_ok : 1;
        unsigned readwrite_ok : 1;
        unsigned : 12;
#endif
    } flags;
    unsigned value;
} cmse_address_info_t;

#define __MCC_TEST_TARGET(name, address)                                                           \
    (__extension__({                                                                               \
        cmse_address_info_t __mcc_info;                                                            \
        __asm__ __volatile__(name " %0, %1" : "=r"(__mcc_info.value) : "r"(address) : "memory");   \
        __mcc_info;                                                                                \
    }))

static __inline__ __attribute__((__always_inline__)) cmse_address_info_t cmse_TT(void *__p) {
    return __MCC_TEST_TARGET("tt", __p);
}

static __inline__ __attribute__((__always_inline__)) cmse_address_info_t cmse_TTT(void *__p) {
    return __MCC_TEST_TARGET("ttt", __p);
}

#define cmse_TT_fptr(p) __MCC_TEST_TARGET("tt", p)
#define cmse_TTT_fptr(p) __MCC_TEST_TARGET("ttt", p)

#define CMSE_MPU_READWRITE 1
#define CMSE_MPU_UNPRIV 4
#define CMSE_MPU_READ 8

/* Gives `__p` if all `__size` bytes are in one region that has the permissions, and else NULL. */
void *cmse_check_address_range(void *__p, size_t __size, int __flags);
#define cmse_check_pointed_object(p, flags)                                                        \
    ((__typeof__(p))cmse_check_address_range((void *)(p), sizeof *(p), (flags)))

#if __ARM_FEATURE_CMSE & 2
#define CMSE_AU_NONSECURE 2
#define CMSE_MPU_NONSECURE 16
#define CMSE_NONSECURE (CMSE_AU_NONSECURE | CMSE_MPU_NONSECURE)

static __inline__ __attribute__((__always_inline__)) cmse_address_info_t cmse_TTA(void *__p) {
    return __MCC_TEST_TARGET("tta", __p);
}

static __inline__ __attribute__((__always_inline__)) cmse_address_info_t cmse_TTAT(void *__p) {
    return __MCC_TEST_TARGET("ttat", __p);
}

#define cmse_TTA_fptr(p) __MCC_TEST_TARGET("tta", p)
#define cmse_TTAT_fptr(p) __MCC_TEST_TARGET("ttat", p)

/* A non-secure function's address, like a non-secure return address, has bit 0 clear. */
#define cmse_nsfptr_create(p) ((__typeof__(&*(p)))((uintptr_t)(p) & ~(uintptr_t)1))
#define cmse_is_nsfptr(p) (!((uintptr_t)(p)&1))
#define cmse_nonsecure_caller() (!((uintptr_t)__builtin_return_address(0) & 1))
#endif

#endif
