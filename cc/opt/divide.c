// Division by a constant as a multiplication by its reciprocal, after Granlund and Montgomery,
// "Division by Invariant Integers using Multiplication". A remainder is worked out from the
// quotient, which it may then share. When size matters, the divide instruction is shorter and
// stays.
#include "cc/analysis/range.h"
#include "cc/opt/passes.h"
#include "cc/opt/simplify.h"

typedef struct {
    uint64_t multiplier; // its low `width` bits
    unsigned shift;
    bool overflows; // it needs one bit more than the width
} Magic;

// The least shift for which ceil(2^(width + shift) / divisor) gives exact quotients of numbers with
// `bits` bits. The quotient and remainder of the power of two are doubled step by step.
static Magic find_magic(uint64_t divisor, unsigned width, unsigned bits) {
    uint64_t all = low_bits(width), quotient = all / divisor, remainder = all % divisor + 1;
    Magic magic = {0};
    for (;; magic.shift++) {
        unsigned slack = width - bits + magic.shift;
        if (slack >= 64 || divisor - remainder <= (uint64_t)1 << slack)
            break;
        bool carries = remainder >= divisor - remainder;
        magic.overflows = quotient >> (width - 1) & 1;
        quotient = (quotient * 2 + carries) & all;
        remainder = carries ? remainder - (divisor - remainder) : remainder * 2;
    }
    magic.multiplier = quotient + 1;
    return magic;
}

// For a small dividend an ordinary product will do. Gives NULL if none fits a word.
static Value *small_quotient(Builder *b, Value *x, uint64_t divisor, uint64_t most) {
    for (unsigned shift = bit_length(divisor); shift < 32 && most <= UINT16_MAX; shift++) {
        uint64_t power = (uint64_t)1 << shift, multiplier = (power + divisor - 1) / divisor;
        if ((multiplier * divisor - power) * most < power && multiplier * most <= UINT32_MAX)
            return build_with_int(b, OP_LSHR, build_with_int(b, OP_MUL, x, (int64_t)multiplier),
                                  shift);
    }
    return NULL;
}

static Value *unsigned_quotient(Builder *b, Value *x, uint64_t divisor) {
    unsigned width = type_bits(x->type);
    if (divisor >> (width - 1))
        return build_convert(b, OP_ZEXT, x->type,
                             build_compare(b, COND_UGE, x, const_bits(b->func, x->type, divisor)));
    uint64_t most = range_at(x, b->block).umax;
    Value *small = small_quotient(b, x, divisor, most);
    if (small)
        return small;
    unsigned bits = bit_length(most), twos = trailing_zeros(divisor);
    Magic magic = find_magic(divisor, width, bits);
    if (magic.overflows && twos > 0) {
        x = build_with_int(b, OP_LSHR, x, twos);
        magic = find_magic(divisor >> twos, width, bits - twos);
    }
    Value *high = build_with_int(b, OP_UMULH, x, (int64_t)magic.multiplier);
    if (magic.overflows) {
        Value *half = build_with_int(b, OP_LSHR, build_binary(b, OP_SUB, x, high), 1);
        high = build_binary(b, OP_ADD, high, half);
    }
    return build_with_int(b, OP_LSHR, high, magic.shift - magic.overflows);
}

static Value *signed_quotient(Builder *b, Value *x, uint64_t magnitude) {
    unsigned width = type_bits(x->type), twos = trailing_zeros(magnitude);
    if (is_power_of_two(magnitude)) {
        Value *bias =
            build_with_int(b, OP_LSHR, build_with_int(b, OP_ASHR, x, width - 1), width - twos);
        return build_with_int(b, OP_ASHR, build_binary(b, OP_ADD, x, bias), twos);
    }
    Magic magic = find_magic(magnitude, width, width - 1);
    Value *high = build_with_int(b, OP_SMULH, x, (int64_t)magic.multiplier);
    if (magic.multiplier >> (width - 1))
        high = build_binary(b, OP_ADD, high, x);
    high = build_with_int(b, OP_ASHR, high, magic.shift);
    return build_binary(b, OP_ADD, high, build_with_int(b, OP_LSHR, x, width - 1));
}

// With no remainder, the odd part of the divisor has an inverse, which Newton's method finds.
static Value *exact_quotient(Builder *b, Value *x, const Value *divisor, bool is_signed) {
    unsigned twos = trailing_zeros(divisor->bits);
    uint64_t odd = is_signed
                       ? (uint64_t)sign_extend(divisor->bits >> twos, type_bits(x->type) - twos)
                       : divisor->bits >> twos;
    uint64_t inverse = odd;
    while (odd * inverse != 1)
        inverse *= 2 - odd * inverse;
    return build_with_int(b, OP_MUL, build_with_int(b, is_signed ? OP_ASHR : OP_LSHR, x, twos),
                          (int64_t)inverse);
}

// NULL if the division is best left as it is.
static Value *constant_quotient(const Context *ctx, Builder *b, const Inst *inst, bool is_signed) {
    Value *x = inst_arg(inst, 0), *y = inst_arg(inst, 1);
    bool is_negative = is_signed && value_is_number(y) && value_signed(y) < 0;
    uint64_t magnitude = !value_is_number(y) ? 0
                         : is_negative       ? 0 - (uint64_t)value_signed(y)
                                             : y->bits;
    bool is_shift = is_power_of_two(magnitude);
    if (magnitude < 2 || (is_shift && !is_signed) ||
        (optimising_for_size(ctx) && !(is_shift && (x->type == TYPE_I64 || magnitude == 2))))
        return NULL;
    if (inst->flags & FLAG_EXACT)
        return exact_quotient(b, x, y, is_signed);
    Value *quotient =
        is_signed ? signed_quotient(b, x, magnitude) : unsigned_quotient(b, x, magnitude);
    return is_negative ? build_binary(b, OP_SUB, const_bits(b->func, x->type, 0), quotient)
                       : quotient;
}

static void rewrite_division(const Context *ctx, Inst *inst) {
    bool is_signed = inst->op == OP_SDIV || inst->op == OP_SREM;
    bool is_remainder = inst->op == OP_SREM || inst->op == OP_UREM;
    Value *x = inst_arg(inst, 0), *y = inst_arg(inst, 1);
    if (x->type != TYPE_I32 && x->type != TYPE_I64)
        return;
    Builder b = builder_before(inst);
    Value *quotient = constant_quotient(ctx, &b, inst, is_signed);
    if (!quotient && is_remainder && x->type == TYPE_I32)
        quotient = build_binary(&b, is_signed ? OP_SDIV : OP_UDIV, x, y);
    if (quotient)
        inst_replace(inst, is_remainder
                               ? build_binary(&b, OP_SUB, x, build_binary(&b, OP_MUL, quotient, y))
                               : quotient);
}

static void divide_run(Context *ctx, Func *func) {
    FOR_BLOCKS(block, func)
        FOR_INSTS(inst, block)
            if (inst->op == OP_SDIV || inst->op == OP_UDIV || inst->op == OP_SREM ||
                inst->op == OP_UREM)
                rewrite_division(ctx, inst);
}

const Pass divide_pass = {"divide", .run = divide_run};
