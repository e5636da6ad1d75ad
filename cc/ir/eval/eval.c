// Integer operations are worked out exactly in 128 bits, then wrapped, saturated or checked.
#include "cc/ir/eval.h"

#include "cc/ir/eval/float.h"
#include "cc/ir/eval/wide.h"
#include "cc/support/floats.h"

EvalOp eval_op_of(const Inst *inst) {
    bool compares = inst->op == OP_ICMP || inst->op == OP_FCMP || inst->op == OP_PAIR_CMP;
    return (EvalOp){inst->op, inst->flags, compares ? inst->cond : COND_EQ, inst_result(inst)->type,
                    inst_arg(inst, 0)->type};
}

static Wide extend(uint64_t bits, unsigned width, bool is_signed) {
    return is_signed ? wide_signed(sign_extend(bits, width)) : wide_unsigned(bits);
}

static bool fits(Wide x, unsigned width, bool is_signed) {
    return wide_equal(x, extend(x.low & low_bits(width), width, is_signed));
}

static uint64_t saturate(Wide x, unsigned width, bool is_signed) {
    if (fits(x, width, is_signed))
        return x.low;
    uint64_t greatest = low_bits(width - is_signed);
    return wide_is_negative(x) ? ~greatest : greatest;
}

static Wide shift_rounding(Wide x, unsigned count) {
    return count ? wide_shr(wide_add(x, wide_shl(wide_unsigned(1), count - 1)), count) : x;
}

bool eval_compare(Cond cond, unsigned width, uint64_t a, uint64_t b) {
    if (cond & COND_IS_FLOAT)
        return (cond & eval_float_order(width, a, b)) != 0;
    uint64_t bias = cond_is_signed(cond) ? (uint64_t)1 << (width - 1) : 0;
    return (cond & (a == b ? WHEN_EQUAL : (a ^ bias) < (b ^ bias) ? WHEN_LESS : WHEN_GREATER)) != 0;
}

static Wide exact_wrapping(Op op, unsigned width, const uint64_t *args, bool is_signed) {
    Wide a = extend(args[0], width, is_signed);
    switch (op) {
    case OP_ADD: return wide_add(a, extend(args[1], width, is_signed));
    case OP_SUB: return wide_sub(a, extend(args[1], width, is_signed));
    case OP_MUL: return wide_mul(a, extend(args[1], width, is_signed));
    case OP_SHL: return wide_shl(a, (unsigned)args[1]);
    default: return a;
    }
}

// The operations that can carry a no-wrap flag.
static EvalStatus wrapping(EvalOp op, const uint64_t *args, uint64_t *result) {
    unsigned from = type_bits(op.arg_type), to = type_bits(op.type);
    Wide exact = exact_wrapping(op.op, from, args, false);
    *result = exact.low;
    if ((op.flags & FLAG_NUW) && !fits(exact, to, false))
        return EVAL_POISON;
    if ((op.flags & FLAG_NSW) && !fits(exact_wrapping(op.op, from, args, true), to, true))
        return EVAL_POISON;
    return EVAL_OK;
}

static EvalStatus divide(EvalOp op, uint64_t a, uint64_t b, uint64_t *result) {
    unsigned width = type_bits(op.type);
    bool is_signed = op.op == OP_SDIV || op.op == OP_SREM;
    if (b == 0 || (is_signed && b == low_bits(width) && a == (uint64_t)1 << (width - 1)))
        return EVAL_UNDEFINED;
    int64_t x = sign_extend(a, width), y = sign_extend(b, width);
    uint64_t quotient = is_signed ? (uint64_t)(x / y) : a / b;
    uint64_t remainder = is_signed ? (uint64_t)(x % y) : a % b;
    bool wants_quotient = op.op == OP_SDIV || op.op == OP_UDIV;
    *result = wants_quotient ? quotient : remainder;
    return wants_quotient && (op.flags & FLAG_EXACT) && remainder ? EVAL_POISON : EVAL_OK;
}

static EvalStatus shift(EvalOp op, const uint64_t *args, uint64_t *result) {
    unsigned width = type_bits(op.type), count = (unsigned)args[1];
    bool is_signed = op.op == OP_ASHR || op.op == OP_SSHL_SAT || op.op == OP_SRSHR;
    Wide a = extend(args[0], width, is_signed);
    if (args[1] >= width) {
        *result = op.op == OP_ASHR ? a.high : 0;
        return EVAL_POISON;
    }
    switch (op.op) {
    case OP_SHL: return wrapping(op, args, result);
    case OP_SSHL_SAT:
    case OP_USHL_SAT: *result = saturate(wide_shl(a, count), width, is_signed); return EVAL_OK;
    case OP_SRSHR:
    case OP_URSHR: *result = shift_rounding(a, count).low; return EVAL_OK;
    default:
        *result = wide_shr(a, count).low;
        return (op.flags & FLAG_EXACT) && (args[0] & low_bits(count)) ? EVAL_POISON : EVAL_OK;
    }
}

static EvalStatus shift_insert(EvalOp op, const uint64_t *args, uint64_t *result) {
    unsigned width = type_bits(op.type), count = (unsigned)args[2];
    if (args[2] >= width)
        return EVAL_POISON;
    *result = op.op == OP_SHL_INSERT ? args[1] << count | (args[0] & low_bits(count))
                                     : args[1] >> count | (args[0] & ~low_bits(width - count));
    return EVAL_OK;
}

// Reverses the order of the pieces of `size` bits.
static uint64_t reverse(uint64_t bits, unsigned width, unsigned size) {
    uint64_t result = 0;
    for (unsigned at = 0; at < width; at += size)
        result = result << size | (bits >> at & low_bits(size));
    return result;
}

static uint64_t rotate_right(uint64_t bits, unsigned width, uint64_t count) {
    count %= width;
    return count ? bits >> count | bits << (width - count) : bits;
}

// The operations that neither fail nor take notice of flags.
static uint64_t total(Op op, unsigned width, uint64_t a, uint64_t b) {
    Wide sa = extend(a, width, true), sb = extend(b, width, true);
    Wide ua = wide_unsigned(a), ub = wide_unsigned(b);
    switch (op) {
    case OP_AND: return a & b;
    case OP_OR: return a | b;
    case OP_XOR: return a ^ b;
    case OP_ROTR: return rotate_right(a, width, b);
    case OP_CLZ: return width - bit_length(a);
    case OP_CTZ: return MIN(trailing_zeros(a), width);
    case OP_POPCOUNT: return count_ones(a);
    case OP_BSWAP: return reverse(a, width, 8);
    case OP_BITREV: return reverse(a, width, 1);
    case OP_SMIN: return eval_compare(COND_SLT, width, a, b) ? a : b;
    case OP_SMAX: return eval_compare(COND_SGT, width, a, b) ? a : b;
    case OP_UMIN: return MIN(a, b);
    case OP_UMAX: return MAX(a, b);
    case OP_ABS: return wide_abs(sa).low;
    case OP_ABS_SAT: return saturate(wide_abs(sa), width, true);
    case OP_SABD: return wide_abs(wide_sub(sa, sb)).low;
    case OP_UABD: return wide_abs(wide_sub(ua, ub)).low;
    case OP_SADD_SAT: return saturate(wide_add(sa, sb), width, true);
    case OP_UADD_SAT: return saturate(wide_add(ua, ub), width, false);
    case OP_SSUB_SAT: return saturate(wide_sub(sa, sb), width, true);
    case OP_USUB_SAT: return saturate(wide_sub(ua, ub), width, false);
    case OP_SHADD: return wide_shr(wide_add(sa, sb), 1).low;
    case OP_UHADD: return wide_shr(wide_add(ua, ub), 1).low;
    case OP_SRHADD: return shift_rounding(wide_add(sa, sb), 1).low;
    case OP_URHADD: return shift_rounding(wide_add(ua, ub), 1).low;
    case OP_SHSUB: return wide_shr(wide_sub(sa, sb), 1).low;
    case OP_UHSUB: return wide_shr(wide_sub(ua, ub), 1).low;
    case OP_SMUL_TOP: return wide_shr(sa, width / 2).low * wide_shr(sb, width / 2).low;
    case OP_UMUL_TOP: return (a >> width / 2) * (b >> width / 2);
    case OP_SMULH: return wide_shr(wide_mul(sa, sb), width).low;
    case OP_UMULH: return wide_shr(wide_mul(ua, ub), width).low;
    case OP_SRMULH: return shift_rounding(wide_mul(sa, sb), width).low;
    case OP_URMULH: return shift_rounding(wide_mul(ua, ub), width).low;
    case OP_QDMULH: return saturate(wide_shr(wide_mul(sa, sb), width - 1), width, true);
    case OP_QRDMULH: return saturate(shift_rounding(wide_mul(sa, sb), width - 1), width, true);
    case OP_SMUL_WIDE: return sa.low * sb.low;
    case OP_UMUL_WIDE: return a * b;
    default: UNREACHABLE();
    }
}

static EvalStatus convert(EvalOp op, uint64_t a, uint64_t *result) {
    unsigned from = type_bits(op.arg_type), to = type_bits(op.type);
    Wide as_signed = extend(a, from, true);
    switch (op.op) {
    case OP_TRUNC: return wrapping(op, &a, result);
    case OP_SEXT: *result = as_signed.low; break;
    case OP_STRUNC_SAT: *result = saturate(as_signed, to, true); break;
    case OP_UTRUNC_SAT: *result = saturate(wide_unsigned(a), to, false); break;
    case OP_SUTRUNC_SAT: *result = saturate(as_signed, to, false); break;
    case OP_FPEXT:
    case OP_FPTRUNC: *result = float_to_bits(float_from_bits(a, from), to); break;
    case OP_SITOFP:
        *result = float_from_integer(wide_abs(as_signed).low, wide_is_negative(as_signed), to);
        break;
    case OP_UITOFP: *result = float_from_integer(a, false, to); break;
    case OP_FPTOSI:
    case OP_FPTOUI:
        return eval_float_to_int(a, from, to, op.op == OP_FPTOSI, result) ? EVAL_OK : EVAL_POISON;
    default: *result = a; break;
    }
    return EVAL_OK;
}

static EvalStatus dispatch(EvalOp op, const uint64_t *args, uint64_t *result) {
    unsigned width = type_bits(op.arg_type);
    const OpInfo *info = &op_table[op.op];
    switch (op.op) {
    case OP_ADD:
    case OP_SUB:
    case OP_MUL: return wrapping(op, args, result);
    case OP_SDIV:
    case OP_UDIV:
    case OP_SREM:
    case OP_UREM: return divide(op, args[0], args[1], result);
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR:
    case OP_SSHL_SAT:
    case OP_USHL_SAT:
    case OP_SRSHR:
    case OP_URSHR: return shift(op, args, result);
    case OP_SHL_INSERT:
    case OP_SHR_INSERT: return shift_insert(op, args, result);
    case OP_ICMP:
    case OP_FCMP: *result = eval_compare(op.cond, width, args[0], args[1]); return EVAL_OK;
    case OP_SELECT: *result = args[0] ? args[1] : args[2]; return EVAL_OK;
    case OP_FREEZE: *result = args[0]; return EVAL_OK;
    default: break;
    }
    if (info->shape == SHAPE_CONVERT)
        return convert(op, args[0], result);
    *result = info->shape == SHAPE_FLOAT ? eval_float(op.op, width, args)
                                         : total(op.op, width, args[0], args[info->arg_count - 1]);
    return EVAL_OK;
}

EvalStatus eval_lane(EvalOp op, const uint64_t *args, uint64_t *result) {
    uint64_t bits = 0;
    EvalStatus status = dispatch(op, args, &bits);
    *result = bits & low_bits(type_bits(op.type));
    return status;
}

bool eval_is_words_op(Op op) {
    switch (op) {
    case OP_PAIR_ADD:
    case OP_PAIR_SUB:
    case OP_PAIR_SHL:
    case OP_PAIR_LSHR:
    case OP_PAIR_ASHR:
    case OP_PAIR_CMP:
    case OP_PAIR_SMUL:
    case OP_PAIR_UMUL:
    case OP_PAIR_SMLA:
    case OP_PAIR_UMLA:
    case OP_PAIR_TO_F64:
    case OP_F64_TO_PAIR:
    case OP_LOOP_ITERATIONS:
    case OP_LOOP_ELEMENTS:
    case OP_LOOP_END: return true;
    default: return false;
    }
}

static uint64_t joined(const uint64_t *words) {
    return words[0] | words[1] << 32;
}

static EvalStatus give(uint64_t results[2], uint64_t first, uint64_t second) {
    results[0] = first;
    results[1] = second;
    return EVAL_OK;
}

static EvalStatus give_pair(uint64_t results[2], uint64_t bits) {
    return give(results, (uint32_t)bits, bits >> 32);
}

static EvalStatus shift_pair(Op op, const uint64_t *args, uint64_t results[2]) {
    uint64_t bits;
    EvalStatus status = eval_lane((EvalOp){.op = op, .type = TYPE_I64, .arg_type = TYPE_I64},
                                  (uint64_t[]){joined(args), args[2]}, &bits);
    give_pair(results, bits);
    return status;
}

EvalStatus eval_words(EvalOp op, const uint64_t *args, uint64_t results[2]) {
    uint64_t a = args[0], b = op_table[op.op].arg_count > 1 ? args[1] : 0;
    uint64_t signed_product = (uint64_t)(sign_extend(a, 32) * sign_extend(b, 32));
    switch (op.op) {
    case OP_PAIR_ADD: return give_pair(results, joined(args) + joined(args + 2));
    case OP_PAIR_SUB: return give_pair(results, joined(args) - joined(args + 2));
    case OP_PAIR_SHL: return shift_pair(OP_SHL, args, results);
    case OP_PAIR_LSHR: return shift_pair(OP_LSHR, args, results);
    case OP_PAIR_ASHR: return shift_pair(OP_ASHR, args, results);
    case OP_PAIR_CMP:
        return give(results, eval_compare(op.cond, 64, joined(args), joined(args + 2)), 0);
    case OP_PAIR_SMUL: return give_pair(results, signed_product);
    case OP_PAIR_UMUL: return give_pair(results, a * b);
    case OP_PAIR_SMLA: return give_pair(results, signed_product + joined(args + 2));
    case OP_PAIR_UMLA: return give_pair(results, a * b + joined(args + 2));
    case OP_PAIR_TO_F64: return give(results, joined(args), 0);
    case OP_F64_TO_PAIR: return give_pair(results, a);
    case OP_LOOP_ITERATIONS: return give(results, a, 0);
    case OP_LOOP_ELEMENTS:
        give(results, a, b ? (a + b - 1) / b : 0);
        return b ? EVAL_OK : EVAL_UNDEFINED;
    case OP_LOOP_END: return give(results, a > b ? a - b : 0, a > b);
    default: UNREACHABLE();
    }
}
