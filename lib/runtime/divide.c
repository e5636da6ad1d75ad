// 64-bit division, built on the processor's 32-bit divide: Knuth's algorithm D (TAOCP 4.3.1) with
// 16-bit digits.
#include "lib/runtime/helper.h"

// A quotient in r0 and r1, and a remainder in r2 and r3. Other compilers return a vector so.
#ifdef __mcc__
typedef struct {
    uint64_t quotient, remainder;
} Division;
#define IN_REGISTERS __attribute__((value_in_regs, pcs("aapcs")))
#else
typedef uint64_t Division __attribute__((vector_size(16)));
#ifdef __arm__
#define IN_REGISTERS __attribute__((pcs("aapcs")))
#else
#define IN_REGISTERS
#endif
#endif

// Gives the quotient of a division by zero. A program may define its own, to trap.
HELPER int64_t __aeabi_ldiv0(int64_t saturated) {
    return saturated;
}

// Divides `*rest` and one more digit by a divisor whose top bit is set, and which exceeds `*rest`.
static inline uint32_t next_digit(uint32_t *rest, uint32_t digit, uint32_t divisor) {
    uint32_t high = divisor >> 16, guess = *rest / high;
    uint32_t have = (*rest - guess * high) << 16 | digit, owed = guess * (divisor & 0xffff);
    while (have < owed) { // at most twice
        guess--;
        have += divisor;
        if (have < divisor)
            break;
    }
    *rest = have - owed;
    return guess;
}

// The high word must be less than the divisor, so that the quotient fits a word.
static uint32_t divide_by_word(uint64_t dividend, uint32_t divisor) {
    int shift = leading_zeros_32(divisor);
    dividend <<= shift;
    divisor <<= shift;
    uint32_t rest = (uint32_t)(dividend >> 32), low = (uint32_t)dividend;
    uint32_t upper = next_digit(&rest, low >> 16, divisor);
    return upper << 16 | next_digit(&rest, low & 0xffff, divisor);
}

static uint64_t quotient_of(uint64_t a, uint64_t b) {
    uint32_t a_high = (uint32_t)(a >> 32), b_high = (uint32_t)(b >> 32), b_low = (uint32_t)b;
    if (a < b)
        return 0;
    if (a_high == 0)
        return (uint32_t)a / b_low;
    if (b_high == 0) {
        uint32_t upper = a_high / b_low;
        uint64_t rest = (uint64_t)(a_high - upper * b_low) << 32 | (uint32_t)a;
        return (uint64_t)upper << 32 | divide_by_word(rest, b_low);
    }
    // Dividing by the divisor's top 32 bits gives the quotient, or one more.
    int shift = leading_zeros_32(b_high);
    uint32_t guess = (divide_by_word(a >> 1, (uint32_t)(b << shift >> 32)) >> (31 - shift)) - 1;
    return guess + (a - guess * b >= b);
}

HELPER IN_REGISTERS Division __aeabi_uldivmod(uint64_t a, uint64_t b) {
    if (b == 0)
        return (Division){(uint64_t)__aeabi_ldiv0(a ? -1 : 0), 0};
    uint64_t quotient = quotient_of(a, b);
    return (Division){quotient, a - quotient * b};
}

HELPER IN_REGISTERS Division __aeabi_ldivmod(int64_t a, int64_t b) {
    if (b == 0)
        return (Division){(uint64_t)__aeabi_ldiv0(a < 0 ? INT64_MIN : a ? INT64_MAX : 0), 0};
    uint64_t x = (uint64_t)a, y = (uint64_t)b;
    uint64_t quotient = quotient_of(a < 0 ? 0 - x : x, b < 0 ? 0 - y : y);
    if ((a ^ b) < 0)
        quotient = 0 - quotient;
    return (Division){quotient, x - quotient * y};
}
