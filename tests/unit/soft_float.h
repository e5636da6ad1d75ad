// Compares the run time's soft float of the includer's WIDTH with the host's type `Real`.
#pragma once

#include <string.h>

#include "lib/runtime/arithmetic.h"
#include "lib/runtime/compare.h"
#include "lib/runtime/convert.h"
#include "tests/unit/check.h"
#include "tests/unit/operands.h"

static Real as_real(Bits bits) {
    Real real;
    memcpy(&real, &bits, sizeof real);
    return real;
}

// Hosts differ over which NaN they give.
static bool agrees(Bits ours, Real host) {
    Bits bits;
    memcpy(&bits, &host, sizeof bits);
    return is_nan(bits) ? is_nan(ours) && (ours & QUIET) : ours == bits;
}

static void check_pair(Bits a, Bits b) {
    Real x = as_real(a), y = as_real(b);
    EXPECT(agrees(AEABI(, add)(a, b), x + y));
    EXPECT(agrees(AEABI(, sub)(a, b), x - y));
    EXPECT(agrees(AEABI(, rsub)(a, b), y - x));
    EXPECT(agrees(AEABI(, mul)(a, b), x * y));
    EXPECT(agrees(AEABI(, div)(a, b), x / y));
    EXPECT(AEABI(, cmpeq)(a, b) == (x == y));
    EXPECT(AEABI(, cmplt)(a, b) == (x < y));
    EXPECT(AEABI(, cmple)(a, b) == (x <= y));
    EXPECT(AEABI(, cmpgt)(a, b) == (x > y));
    EXPECT(AEABI(, cmpge)(a, b) == (x >= y));
    EXPECT(AEABI(, cmpun)(a, b) == !(x < y || x >= y));
}

static void check_to_integer(Bits a) {
    double x = is_nan(a) ? 0 : as_real(a);
    EXPECT(AEABI(, 2iz)(a) == (x >= 0x1p31 ? INT32_MAX : x <= -0x1p31 ? INT32_MIN : (int32_t)x));
    EXPECT(AEABI(, 2lz)(a) == (x >= 0x1p63 ? INT64_MAX : x <= -0x1p63 ? INT64_MIN : (int64_t)x));
    EXPECT(AEABI(, 2uiz)(a) == (x >= 0x1p32 ? UINT32_MAX : x <= 0 ? 0 : (uint32_t)x));
    EXPECT(AEABI(, 2ulz)(a) == (x >= 0x1p64 ? UINT64_MAX : x <= 0 ? 0 : (uint64_t)x));
}

static void check_from_integer(uint64_t n) {
    EXPECT(agrees(AEABI(i2, )((int32_t)n), (Real)(int32_t)n));
    EXPECT(agrees(AEABI(ui2, )((uint32_t)n), (Real)(uint32_t)n));
    EXPECT(agrees(AEABI(l2, )((int64_t)n), (Real)(int64_t)n));
    EXPECT(agrees(AEABI(ul2, )(n), (Real)n));
}

static void check_soft_float(void) {
    uint64_t state = 1;
    for (int i = 0; i < 1000000; i++) {
        Bits a = (Bits)random_float(&state, WIDTH);
        check_pair(a, (Bits)random_float(&state, WIDTH));
        check_pair(a, a + (Bits)(i % 5) - 2);
        check_to_integer(a);
        check_from_integer(random_integer(&state));
    }
    Bits quiet = INFINITE | QUIET | 1, signalling = INFINITE | 2;
    EXPECT(AEABI(, add)(quiet, signalling) == (signalling | QUIET));
    EXPECT(AEABI(, mul)(quiet, quiet + 1) == quiet);
    EXPECT(AEABI(, div)(0, 0) == (INFINITE | QUIET));
}
