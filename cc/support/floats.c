#include "cc/support/floats.h"

#include <string.h>

typedef struct {
    unsigned fraction_bits;
    int bias;
    uint64_t sign, infinity;
} Format;

static Format format_of(unsigned width) {
    unsigned fraction_bits = width == 16 ? 10 : width == 32 ? 23 : 52;
    uint64_t top_exponent = low_bits(width - 1 - fraction_bits);
    return (Format){fraction_bits, (int)(top_exponent / 2), (uint64_t)1 << (width - 1),
                    top_exponent << fraction_bits};
}

static uint64_t shift_right_to_even(uint64_t value, unsigned shift) {
    if (shift > 64)
        return 0;
    uint64_t kept = shift < 64 ? value >> shift : 0;
    uint64_t lost = value & low_bits(shift), half = (uint64_t)1 << (shift - 1);
    return kept + (lost > half || (lost == half && (kept & 1)));
}

uint64_t float_round(uint64_t significand, int exponent, bool negative, unsigned width) {
    Format format = format_of(width);
    uint64_t sign = negative ? format.sign : 0;
    if (significand == 0)
        return sign;
    int biased = MAX(exponent + (int)bit_length(significand) - 1 + format.bias, 1);
    if (biased > 2 * format.bias)
        return sign | format.infinity;
    int shift = biased - format.bias - (int)format.fraction_bits - exponent;
    uint64_t rounded =
        shift > 0 ? shift_right_to_even(significand, (unsigned)shift) : significand << -shift;
    // The hidden bit, and any carry out of the fraction, add into the exponent.
    return sign | (((uint64_t)(biased - 1) << format.fraction_bits) + rounded);
}

uint64_t float_default_nan(unsigned width) {
    Format format = format_of(width);
    return format.infinity | (uint64_t)1 << (format.fraction_bits - 1);
}

static uint64_t convert(uint64_t bits, unsigned from_width, unsigned to_width) {
    if (from_width == to_width)
        return bits;
    Format from = format_of(from_width), to = format_of(to_width);
    bool negative = (bits & from.sign) != 0;
    uint64_t fraction = bits & low_bits(from.fraction_bits);
    if ((bits & from.infinity) == from.infinity) {
        uint64_t payload = fraction << (64 - from.fraction_bits) >> (64 - to.fraction_bits);
        return (negative ? to.sign : 0) |
               (fraction ? float_default_nan(to_width) | payload : to.infinity);
    }
    int biased = (int)((bits & from.infinity) >> from.fraction_bits);
    uint64_t significand = fraction | (uint64_t)(biased != 0) << from.fraction_bits;
    return float_round(significand, MAX(biased, 1) - from.bias - (int)from.fraction_bits, negative,
                       to_width);
}

double float_from_bits(uint64_t bits, unsigned width) {
    uint64_t wide = convert(bits, width, 64);
    double value;
    memcpy(&value, &wide, sizeof value);
    return value;
}

uint64_t float_to_bits(double value, unsigned width) {
    uint64_t wide;
    memcpy(&wide, &value, sizeof wide);
    return convert(wide, 64, width);
}

uint64_t float_from_integer(uint64_t magnitude, bool negative, unsigned width) {
    return float_round(magnitude, 0, negative && magnitude != 0, width);
}
