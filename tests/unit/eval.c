// The evaluator gives the architecture's answers at the edges, and its fused multiply-add agrees
// with the host's.
#include <math.h>

#include "cc/ir/eval.h"
#include "cc/support/floats.h"
#include "tests/unit/check.h"

static uint64_t value_of(Op op, Type type, uint64_t a, uint64_t b, uint64_t c) {
    uint64_t result;
    EXPECT(eval_lane((EvalOp){op, 0, COND_EQ, type, type}, (uint64_t[]){a, b, c}, &result) ==
           EVAL_OK);
    return result;
}

static EvalStatus status_of(Op op, unsigned flags, Type type, uint64_t a, uint64_t b) {
    uint64_t result;
    return eval_lane((EvalOp){op, flags, COND_EQ, type, type}, (uint64_t[]){a, b}, &result);
}

static void check_integers(void) {
    EXPECT(value_of(OP_QRDMULH, TYPE_I16, 0x8000, 0x8000, 0) == 0x7fff);
    EXPECT(value_of(OP_QRDMULH, TYPE_I16, 1, 0x4000, 0) == 1);
    EXPECT(value_of(OP_UMULH, TYPE_I64, UINT64_MAX, UINT64_MAX, 0) == UINT64_MAX - 1);
    EXPECT(value_of(OP_SRSHR, TYPE_I8, 0xfd, 1, 0) == 0xff);
    EXPECT(value_of(OP_USUB_SAT, TYPE_I64, 1, 2, 0) == 0);
    EXPECT(status_of(OP_ADD, FLAG_NSW, TYPE_I8, 127, 1) == EVAL_POISON);
    EXPECT(status_of(OP_ADD, FLAG_NUW, TYPE_I8, 127, 1) == EVAL_OK);
    EXPECT(status_of(OP_MUL, FLAG_NUW, TYPE_I64, UINT64_MAX, UINT64_MAX) == EVAL_POISON);
    EXPECT(status_of(OP_LSHR, FLAG_EXACT, TYPE_I32, 3, 1) == EVAL_POISON);
    EXPECT(status_of(OP_SHL, 0, TYPE_I32, 1, 32) == EVAL_POISON);
    EXPECT(status_of(OP_SREM, 0, TYPE_I32, 0x80000000, 0xffffffff) == EVAL_UNDEFINED);
}

static void check_nans(void) {
    const uint64_t infinity = 0x7f800000, quiet = 0xffc00001, signalling = 0x7f800002;
    EXPECT(value_of(OP_FSUB, TYPE_F32, infinity, infinity, 0) == 0x7fc00000);
    EXPECT(value_of(OP_FADD, TYPE_F32, quiet, signalling, 0) == 0x7fc00002);
    EXPECT(value_of(OP_FMIN, TYPE_F32, quiet, infinity, 0) == infinity);
    EXPECT(value_of(OP_FMIN, TYPE_F32, 0, 0x80000000, 0) == 0x80000000);
    EXPECT(value_of(OP_FMA, TYPE_F32, infinity, 0, quiet) == 0x7fc00000);
}

// Half of the addends nearly cancel the product.
static void check_fma(Type type) {
    unsigned width = type_bits(type);
    for (uint64_t i = 0, noise = 1; i < 100000; i++) {
        uint64_t bits[3];
        double x[3];
        for (unsigned j = 0; j < 3; j++) {
            noise = hash_mix(noise, i);
            bits[j] =
                j == 2 && i % 2 ? float_to_bits(-x[0] * x[1], width) : noise & low_bits(width);
            x[j] = float_from_bits(bits[j], width);
        }
        double expected =
            width == 64 ? fma(x[0], x[1], x[2]) : fmaf((float)x[0], (float)x[1], (float)x[2]);
        if (!isnan(expected))
            EXPECT(value_of(OP_FMA, type, bits[0], bits[1], bits[2]) ==
                   float_to_bits(expected, width));
    }
}

int main(void) {
    check_integers();
    check_nans();
    check_fma(TYPE_F32);
    check_fma(TYPE_F64);
    return 0;
}
