// The run time's division, shifts, bit counts and changes of precision agree with the host's
// arithmetic, and with the compiler's own float formats.
#include "cc/support/floats.h"
#include "tests/unit/check.h"
#include "tests/unit/operands.h"

// NOLINTBEGIN(bugprone-suspicious-include): the helpers have no header, and no host library.
#include "lib/runtime/bits.c"
#include "lib/runtime/divide.c"
#include "lib/runtime/integer.c"
#include "lib/runtime/resize.c"
// NOLINTEND(bugprone-suspicious-include)

static bool is_division(Division got, uint64_t quotient, uint64_t remainder) {
    union {
        Division whole;
        uint64_t parts[2];
    } result = {got};
    return result.parts[0] == quotient && result.parts[1] == remainder;
}

static void check_division(uint64_t a, uint64_t b) {
    int64_t x = (int64_t)a, y = (int64_t)b;
    if (b == 0)
        return;
    EXPECT(is_division(__aeabi_uldivmod(a, b), a / b, a % b));
    if (x != INT64_MIN || y != -1)
        EXPECT(is_division(__aeabi_ldivmod(x, y), (uint64_t)(x / y), (uint64_t)(x % y)));
}

static void check_bits(uint64_t x, int count) {
    EXPECT(__aeabi_llsl(x, count) == x << count);
    EXPECT(__aeabi_llsr(x, count) == x >> count);
    EXPECT(__aeabi_lasr(x, count) == (uint64_t)((int64_t)x >> count));
    EXPECT(__popcountdi2(x) == (int)count_ones(x));
    EXPECT(__paritydi2(x) == (int)count_ones(x) % 2);
    EXPECT(__ctzdi2(x) == (int)trailing_zeros(x));
    EXPECT(__ffsdi2(x) == (x ? (int)trailing_zeros(x) + 1 : 0));
    EXPECT(__clzdi2(x) == 64 - (int)bit_length(x));
    EXPECT(__clrsbdi2(x) == 63 - (int)bit_length(x >> 63 ? ~x : x));
}

static uint64_t resized(uint64_t bits, unsigned from, unsigned to) {
    return float_to_bits(float_from_bits(bits, from), to);
}

int main(void) {
    uint64_t state = 1;
    for (int i = 0; i < 1000000; i++) {
        uint64_t a = random_integer(&state), b = random_integer(&state);
        check_division(a, b);
        check_division(a * b - (uint64_t)(i & 1), b);
        check_bits(a, i % 64);
        uint32_t single = (uint32_t)random_float(&state, 32);
        uint64_t wide = random_float(&state, 64);
        EXPECT(__aeabi_f2d(single) == resized(single, 32, 64));
        EXPECT(__aeabi_f2h(single) == resized(single, 32, 16));
        EXPECT(__aeabi_d2f(wide) == resized(wide, 64, 32));
        EXPECT(__aeabi_d2h(wide) == resized(wide, 64, 16));
    }
    for (uint32_t half = 0; half <= UINT16_MAX; half++)
        EXPECT(__aeabi_h2f(half | 0xffff0000) == resized(half, 16, 32));
    EXPECT(is_division(__aeabi_uldivmod(5, 0), UINT64_MAX, 0));
    EXPECT(is_division(__aeabi_ldivmod(-5, 0), (uint64_t)INT64_MIN, 0));
    return 0;
}
