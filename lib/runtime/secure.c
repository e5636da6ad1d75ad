// TrustZone's check of a range of addresses, which <arm_cmse.h> declares. One library serves both
// security states, so the flags and the bits of TT's answer are spelt out here.
#include <stddef.h>

#include "lib/runtime/helper.h"

enum {
    MPU_READWRITE = 1,
    AU_NONSECURE = 2,
    MPU_UNPRIVILEGED = 4,
    MPU_READ = 8,
    MPU_NONSECURE = 16,
};
enum { READ_OK = 1 << 18, READWRITE_OK = 1 << 19, IS_SECURE = 1 << 22 };

static uint32_t test_target(uintptr_t address, int flags) {
    uint32_t answer;
    switch (flags & (MPU_UNPRIVILEGED | MPU_NONSECURE)) {
    case 0: __asm__ volatile("tt %0, %1" : "=r"(answer) : "r"(address)); break;
    case MPU_UNPRIVILEGED: __asm__ volatile("ttt %0, %1" : "=r"(answer) : "r"(address)); break;
    case MPU_NONSECURE: __asm__ volatile("tta %0, %1" : "=r"(answer) : "r"(address)); break;
    default: __asm__ volatile("ttat %0, %1" : "=r"(answer) : "r"(address));
    }
    return answer;
}

// The answer holds the numbers of the regions, so equal ones at both ends mean one region.
HELPER void *cmse_check_address_range(void *start, size_t size, int flags) {
    uintptr_t first = (uintptr_t)start, last = first + size - 1;
    int permissions = flags & ~(MPU_UNPRIVILEGED | MPU_NONSECURE);
    if (size == 0 || last < first || permissions == 0 ||
        (permissions & ~(MPU_READWRITE | AU_NONSECURE | MPU_READ)))
        return NULL;
    uint32_t answer = test_target(first, flags);
    uint32_t needed = (flags & MPU_READ ? READ_OK : 0) | (flags & MPU_READWRITE ? READWRITE_OK : 0);
    if (answer != test_target(last, flags) || (answer & needed) != needed ||
        ((flags & AU_NONSECURE) && (answer & IS_SECURE)))
        return NULL;
    return start;
}

// The non-secure call that code from GCC for Armv8.0-M asks for; mcc makes its own in line. The
// address is in r4, with bit 0 clear, and the caller has cleared the argument registers that it
// does not use.
HELPER __attribute__((naked)) void __gnu_cmse_nonsecure_call(void) {
    __asm__("push {r5-r11, lr}\n"
#ifdef __ARM_PCS_VFP
            "vpush {s16-s31}\n"
            "vscclrm {s16-s31, vpr}\n"
            "vstr fpcxts, [sp, #-8]!\n"
#else
            "sub sp, #136\n"
            "vlstm sp\n"
#endif
            "clrm {r5-r12, apsr}\n"
            "blxns r4\n"
#ifdef __ARM_PCS_VFP
            "vldr fpcxts, [sp], #8\n"
            "vpop {s16-s31}\n"
#else
            "vscclrm {vpr}\n"
            "vlldm sp\n"
            "add sp, #136\n"
#endif
            "pop {r5-r11, pc}");
}
