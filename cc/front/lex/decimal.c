// The value is digits * 5^e * 2^e. The power of five is applied exactly in a long integer, which is
// first shifted left if it is to be divided, and its top 64 bits and a sticky bit are then rounded.
#include "cc/front/lex/decimal.h"

#include <string.h>

#include "cc/support/floats.h"

enum {
    KEPT_DIGITS = 780,  // a tie between two doubles has at most 767 significant digits
    OUT_OF_RANGE = 330, // 10 to this power overflows a double, and to minus this rounds to zero
    LIMBS = 100,
    FIVES_PER_STEP = 13, // the most that fit in a limb
};

typedef struct {
    uint32_t limbs[LIMBS]; // least significant first
    unsigned count;
    bool inexact; // the true value is a little larger
} Big;

static void multiply_add(Big *big, uint32_t factor, uint32_t addend) {
    uint64_t carry = addend;
    for (unsigned i = 0; i < big->count; i++, carry >>= 32) {
        carry += (uint64_t)big->limbs[i] * factor;
        big->limbs[i] = (uint32_t)carry;
    }
    if (carry) {
        CHECK(big->count < LIMBS);
        big->limbs[big->count++] = (uint32_t)carry;
    }
}

static void divide(Big *big, uint32_t divisor) {
    uint64_t rest = 0;
    for (unsigned i = big->count; i-- > 0; rest %= divisor) {
        rest = rest << 32 | big->limbs[i];
        big->limbs[i] = (uint32_t)(rest / divisor);
    }
    big->count -= big->limbs[big->count - 1] == 0;
    big->inexact |= rest != 0;
}

// Shifts left by whole limbs until there are at least `count`, and gives the shift in bits.
static int widen(Big *big, unsigned count) {
    unsigned added = count - MIN(count, big->count);
    CHECK(count <= LIMBS);
    memmove(big->limbs + added, big->limbs, big->count * sizeof(uint32_t));
    memset(big->limbs, 0, added * sizeof(uint32_t));
    big->count += added;
    return (int)added * 32;
}

static void scale_by_fives(Big *big, int exponent) {
    for (int left = exponent < 0 ? -exponent : exponent; left > 0; left -= FIVES_PER_STEP) {
        uint32_t power = 1;
        for (int i = 0; i < MIN(left, FIVES_PER_STEP); i++)
            power *= 5;
        if (exponent < 0)
            divide(big, power);
        else
            multiply_add(big, power, 0);
    }
}

static uint64_t round_big(Big *big, int exponent, unsigned width) {
    exponent -= widen(big, 3);
    const uint32_t *top = big->limbs + big->count - 3;
    unsigned spare = 32 - bit_length(top[2]);
    uint64_t low = (uint64_t)top[0] << spare;
    uint64_t significand = ((uint64_t)top[2] << 32 | top[1]) << spare | low >> 32;
    bool sticky = big->inexact || (uint32_t)low != 0;
    for (const uint32_t *limb = big->limbs; limb < top; limb++)
        sticky |= *limb != 0;
    exponent += (int)((big->count - 2) * 32) - (int)spare;
    return float_round(significand | sticky, exponent, false, width);
}

uint64_t decimal_to_float(const char *text, const char *end, int exponent, unsigned width) {
    Big big;
    big.count = 0;
    big.inexact = false;
    int digits = 0;
    for (bool in_fraction = false; text < end; text++) {
        in_fraction |= *text == '.';
        if (*text < '0' || *text > '9')
            continue;
        if (digits < KEPT_DIGITS) {
            multiply_add(&big, 10, (uint32_t)(*text - '0'));
            digits += big.count > 0;
            exponent -= in_fraction;
        } else {
            big.inexact |= *text != '0';
            exponent += !in_fraction;
        }
    }
    if (big.count == 0 || exponent + digits < -OUT_OF_RANGE)
        return 0;
    if (exponent + digits > OUT_OF_RANGE)
        return float_round(1, 4 * OUT_OF_RANGE, false, width);
    // A five has under 7/3 bits, so this leaves the quotient more than 64.
    int shift = exponent < 0 ? widen(&big, (unsigned)-exponent * 7 / 3 / 32 + 5) : 0;
    scale_by_fives(&big, exponent);
    return round_big(&big, exponent - shift, width);
}
