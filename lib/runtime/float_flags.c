// GCC's code calls this after updating an _Atomic float, to raise the exceptions of the one try
// that counted. It passes the whole of FPSCR. These cores never trap, so only the flags need
// setting.
#include "lib/runtime/helper.h"

enum { CUMULATIVE_FLAGS = 0x1f };

HELPER void raise_flags(uint32_t flags) __asm__("__atomic_feraiseexcept");

void raise_flags(uint32_t flags) {
#ifdef __ARM_FP
    uint32_t status;
    __asm__ volatile("vmrs %0, fpscr" : "=r"(status));
    __asm__ volatile("vmsr fpscr, %0" : : "r"(status | (flags & CUMULATIVE_FLAGS)));
#else
    (void)flags;
#endif
}
