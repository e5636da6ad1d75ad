// The rest of <arm_acle.h>: the Q and GE flags, bits and bytes, hints and special registers.
// RUN: mcc run -O0 -Wall -Wextra -Wshadow -Werror -Wexternal-assembler %s
// RUN: mcc run -O2 -std=c99 -pedantic -Werror -Wexternal-assembler %s
// RUN: mcc -DCOPROCESSOR -c -o %t.o %s && llvm-objdump -d --mcpu=cortex-m55 %t.o | FileCheck %s
#include <arm_acle.h>

#define EXPECT(ok) do { if (!(ok)) return __LINE__; } while (0)

static volatile uint32_t word = 0x12345680, zero;

#ifdef COPROCESSOR
// CHECK: mcr p1, #0x2, r0, c3, c4, #0x5
// CHECK: mrrc p1, #0x2, r0, r1, c3
uint64_t talk(uint32_t x) {
    __arm_mcr(1, 2, x, 3, 4, 5);
    return __arm_mrrc(1, 2, 3);
}
#endif

int main(void) {
    uint32_t x = word;
    uint64_t wide = (uint64_t)x << 32 | 1;
    __set_saturation_occurred(0);
    EXPECT(__qadd(1, __qadd(2, 3)) == 6 && !__saturation_occurred());
    (void)__ssat((int32_t)x, 8);
    EXPECT(__saturation_occurred());
    __set_saturation_occurred(0);
    EXPECT(__qdbl(0x40000000) == INT32_MAX && __saturation_occurred());

    (void)__usub8(0x01020304, 0x02020202);
    uint32_t first = __sel(0xffffffff, 0);
    (void)__usub8(0x02020202, 0x01020304);
    EXPECT(first == 0x00ffffff && __sel(0xffffffff, 0) == 0xffff0000);

    EXPECT(__ror(x, 8) == 0x80123456 && __ror(x, zero) == x && __ror(__ror(x, 4), 60) == x);
    EXPECT(__rorll(wide, 4) == 0x1123456800000000);
    EXPECT(__clz(x) == 3 && __clz(zero) == 32 && __clzll(zero) == 64 && __clzll(x) == 35);
    EXPECT(__cls(x) == 2 && __cls(zero) == 31 && __clsll(~wide) == 2);
    EXPECT(__rev(x) == 0x80563412 && __rev16(x) == 0x34128056 && __revsh((int16_t)x) == -0x7faa);
    EXPECT(__revll(wide) == 0x0100000080563412 && __rev16ll(wide) == 0x3412805600000100);
    EXPECT(__rbit(x) == 0x016a2c48 && __rbitll(wide) == 0x80000000016a2c48);
    EXPECT(__smulbt((int32_t)x, -0x20000) == -2 * 0x5680 && __smulwb(0x30000, -2) == -6);
    EXPECT(__rintnf(2.5f) == 2.0f && __rintn(3.5) == 4.0);

    __arm_wsr("basepri", 0x40);
    EXPECT(__arm_rsr("basepri") == 0x40);
    __arm_wsr("basepri", 0);
    EXPECT(__swp(7, &word) == x && word == 7);
    __dmb(15), __dsb(15), __isb(15), __nop(), __yield(), __sev(), __wfe(), __pld(&word);
    return 0;
}
