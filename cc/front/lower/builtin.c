// The builtins that are no function of the C library, but for atomics and overflow checks.
#include "cc/front/lower/lowering.h"
#include "cc/front/sema/constant.h"

static Value *count_bits(Lowering *l, Builtin builtin, Value *x) {
    Builder *b = &l->b;
    switch (builtin) {
    case BUILTIN_CLZ: return build_unary(b, OP_CLZ, x);
    case BUILTIN_CTZ: return build_unary(b, OP_CTZ, x);
    case BUILTIN_POPCOUNT: return build_unary(b, OP_POPCOUNT, x);
    case BUILTIN_PARITY: return build_with_int(b, OP_AND, build_unary(b, OP_POPCOUNT, x), 1);
    case BUILTIN_BSWAP: return build_unary(b, OP_BSWAP, x);
    case BUILTIN_CLRSB: {
        Value *sign = build_with_int(b, OP_ASHR, x, type_bits(x->type) - 1);
        Value *zeros = build_unary(b, OP_CLZ, build_binary(b, OP_XOR, x, sign));
        return build_with_int(b, OP_SUB, zeros, 1);
    }
    case BUILTIN_FFS: {
        Value *zero = const_int(l->func, x->type, 0);
        Value *position = build_with_int(b, OP_ADD, build_unary(b, OP_CTZ, x), 1);
        return build_select(b, build_compare(b, COND_EQ, x, zero), zero, position);
    }
    default: UNREACHABLE();
    }
}

static Value *compare_with(Lowering *l, Cond cond, Value *x, uint64_t bits) {
    return build_compare(&l->b, cond, x, const_bits(l->func, x->type, bits));
}

// Works on the bits, which needs no floating-point arithmetic and is blind to fast math.
static Value *classify_float(Lowering *l, Builtin builtin, Value *x) {
    Builder *b = &l->b;
    unsigned width = type_bits(x->type);
    if (builtin == BUILTIN_ISNAN && width <= l->ctx->target->float_bits)
        return build_compare(b, COND_FUNO, x, x);
    uint64_t least_normal = (uint64_t)1 << (width == 16 ? 10 : width == 32 ? 23 : 52);
    uint64_t infinity = low_bits(width - 1) & ~(least_normal - 1);
    Value *bits = value_to_bits(l, x);
    if (builtin == BUILTIN_SIGNBIT)
        return compare_with(l, COND_SLT, bits, 0);
    Value *size = build_with_int(b, OP_AND, bits, (int64_t)low_bits(width - 1));
    switch (builtin) {
    case BUILTIN_ISNAN: return compare_with(l, COND_UGT, size, infinity);
    case BUILTIN_ISFINITE: return compare_with(l, COND_ULT, size, infinity);
    case BUILTIN_ISNORMAL: {
        Value *excess = build_with_int(b, OP_SUB, size, (int64_t)least_normal);
        return compare_with(l, COND_ULT, excess, infinity - least_normal);
    }
    case BUILTIN_ISINF_SIGN: {
        Value *negative = resize_integer(l, compare_with(l, COND_SLT, bits, 0), TYPE_I32, true);
        Value *sign = build_with_int(b, OP_OR, negative, 1);
        Value *is_infinite = compare_with(l, COND_EQ, size, infinity);
        return build_select(b, is_infinite, sign, word_constant(l, 0));
    }
    default: UNREACHABLE();
    }
}

static Value *build_nullary(Lowering *l, Op op) {
    return inst_result(build_op(&l->b, op, TYPE_PTR, NULL, 0));
}

// `x` and `y` are the first arguments, or NULL. The result may be an integer of any width.
static Value *apply_builtin(Lowering *l, Builtin builtin, Value *x, Value *y) {
    switch (builtin) {
    case BUILTIN_VA_START:
        build_store(&l->b, x, build_nullary(l, OP_VA_START), (MemAccess){.align = WORD_BYTES});
        return NULL;
    case BUILTIN_ISNAN:
    case BUILTIN_ISINF_SIGN:
    case BUILTIN_ISFINITE:
    case BUILTIN_ISNORMAL:
    case BUILTIN_SIGNBIT: return classify_float(l, builtin, x);
    case BUILTIN_ISUNORDERED: return build_compare(&l->b, COND_FUNO, x, y);
    case BUILTIN_ISLESSGREATER: return build_compare(&l->b, COND_FONE, x, y);
    case BUILTIN_EXPECT:
    case BUILTIN_ASSUME_ALIGNED: return x;
    case BUILTIN_PREFETCH: return NULL;
    case BUILTIN_TRAP:
        build_op(&l->b, OP_TRAP, TYPE_VOID, NULL, 0);
        flow_end(l, OP_UNREACHABLE, NULL, 0);
        return NULL;
    case BUILTIN_UNREACHABLE: flow_end(l, OP_UNREACHABLE, NULL, 0); return NULL;
    case BUILTIN_ALLOCA: return build_convert(&l->b, OP_ALLOCA, TYPE_PTR, x);
    case BUILTIN_RETURN_ADDRESS: return build_nullary(l, OP_RETURN_ADDRESS);
    case BUILTIN_FRAME_ADDRESS: return build_nullary(l, OP_FRAME_ADDRESS);
    default: return count_bits(l, builtin, x);
    }
}

static Value *lower_plain_builtin(Lowering *l, const Expr *expr) {
    const CCall *call = expr->call;
    Value *x = call->count > 0 ? lower_scalar(l, call->args[0]) : NULL;
    Value *y = call->count > 1 ? lower_scalar(l, call->args[1]) : NULL;
    l->b.loc = expr->loc;
    return apply_builtin(l, call->builtin, x, y);
}

static Value *lower_constant_p(Lowering *l, const Expr *arg) {
    CConstant constant;
    if (constant_evaluate(arg, &constant))
        return word_constant(l, !constant_is_address(&constant));
    if (l->ctx->options.level == LEVEL_O0 || (l->decl->extras->safeguards & SAFEGUARD_ACCESSES &&
                                              !(l->decl->attrs & ATTR_ALWAYS_INLINE)))
        return word_constant(l, 0);
    return build_convert(&l->b, OP_IS_CONSTANT, TYPE_I32, lower_scalar(l, arg));
}

Operand lower_builtin(Lowering *l, const Expr *expr) {
    Value *result;
    switch (expr->call->builtin) {
    case BUILTIN_INTRINSIC: return lower_intrinsic(l, expr);
    case BUILTIN_SHUFFLE: return lower_shuffle(l, expr);
    case BUILTIN_PICK_LANES: return lower_picked_lanes(l, expr);
    case BUILTIN_VA_ARG: return lower_va_arg(l, expr);
    case BUILTIN_ATOMIC_LOAD:
    case BUILTIN_ATOMIC_STORE:
    case BUILTIN_ATOMIC_COMPARE_EXCHANGE:
    case BUILTIN_ATOMIC_EXCHANGE:
    case BUILTIN_ATOMIC_FETCH_ADD:
    case BUILTIN_ATOMIC_FETCH_SUB:
    case BUILTIN_ATOMIC_FETCH_AND:
    case BUILTIN_ATOMIC_FETCH_OR:
    case BUILTIN_ATOMIC_FETCH_XOR:
    case BUILTIN_ATOMIC_FETCH_NAND:
    case BUILTIN_ATOMIC_THREAD_FENCE:
    case BUILTIN_ATOMIC_SIGNAL_FENCE: result = lower_atomic_builtin(l, expr); break;
    case BUILTIN_ADD_OVERFLOW:
    case BUILTIN_SUB_OVERFLOW:
    case BUILTIN_MUL_OVERFLOW: result = lower_overflow_builtin(l, expr); break;
    case BUILTIN_CONSTANT_P: result = lower_constant_p(l, expr->call->args[0]); break;
    default: result = lower_plain_builtin(l, expr); break;
    }
    if (ctype_is_integer(expr->type))
        result = resize_integer(l, result, ir_type(expr->type), false);
    return scalar_operand(result);
}
