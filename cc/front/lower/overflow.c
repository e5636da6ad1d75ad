// __builtin_add_overflow and its kin, for any mix of integer types: the exact result is worked out
// in enough words to tell whether the result's type can hold it.
#include "cc/front/lower/lowering.h"

typedef struct {
    Value *value;
    bool is_signed;
} Integer;

typedef struct {
    Type type;
    bool is_signed;
} Format;

// The low bits of the exact result, and an i1 that says whether it is out of range.
typedef struct {
    Value *low, *overflowed;
} Outcome;

static Value *widen(Lowering *l, Integer x, Type type) {
    return resize_integer(l, x.value, type, x.is_signed);
}

static Value *compare_zero(Lowering *l, Cond cond, Value *x) {
    return build_compare(&l->b, cond, x, const_int(l->func, x->type, 0));
}

// Either may be NULL, for false.
static Value *either(Lowering *l, Value *a, Value *b) {
    return a && b ? build_binary(&l->b, OP_OR, a, b) : a ? a : b;
}

// Whether `x` lies outside `format`, which is no wider. NULL if it can't.
static Value *misfits(Lowering *l, Integer x, Format format) {
    Value *result = NULL;
    if (format.type < x.value->type) {
        Integer cut = {resize_integer(l, x.value, format.type, false), format.is_signed};
        result = build_compare(&l->b, COND_NE, widen(l, cut, x.value->type), x.value);
        if (!format.is_signed)
            return result;
    }
    return x.is_signed == format.is_signed ? result
                                           : either(l, result, compare_zero(l, COND_SLT, x.value));
}

// `format` is at least as wide as `x`.
static bool always_fits(Integer x, Format format) {
    if (x.is_signed == format.is_signed)
        return true;
    if (value_is_number(x.value) && value_signed(x.value) >= 0)
        return true;
    return !x.is_signed && x.value->type < format.type;
}

// The carry out of an addition, or the borrow of a subtraction.
static Value *carry_out(Lowering *l, Op op, Value *x, Value *y, Value *low) {
    return op == OP_ADD ? build_compare(&l->b, COND_ULT, low, x)
                        : build_compare(&l->b, COND_ULT, x, y);
}

// The i32 that would extend `value`: 0 or -1.
static Value *high_word(Lowering *l, Value *value, bool is_signed) {
    return is_signed ? resize_integer(l, compare_zero(l, COND_SLT, value), TYPE_I32, true)
                     : word_constant(l, 0);
}

static Outcome add_or_subtract(Lowering *l, Op op, Integer a, Integer b, Format format) {
    Builder *build = &l->b;
    Type operand_type = MAX(a.value->type, b.value->type);
    Type result_type = MAX(format.type, TYPE_I32);
    Format wide = {MAX(operand_type, result_type), format.is_signed};
    Value *x = widen(l, a, wide.type), *y = widen(l, b, wide.type);
    Value *low = build_binary(build, op, x, y), *wrapped;
    if (!always_fits(a, wide) || !always_fits(b, wide)) {
        Value *carry = resize_integer(l, carry_out(l, op, x, y, low), TYPE_I32, false);
        Value *high = high_word(l, x, a.is_signed);
        high = build_binary(build, op, high, high_word(l, y, b.is_signed));
        high = build_binary(build, op, high, carry);
        wrapped = build_compare(build, COND_NE, high, high_word(l, low, wide.is_signed));
    } else if (wide.is_signed) {
        Value *changed = build_binary(build, OP_XOR, low, x);
        Value *could = build_binary(build, OP_XOR, op == OP_ADD ? low : x, y);
        wrapped = compare_zero(l, COND_SLT, build_binary(build, OP_AND, changed, could));
    } else {
        wrapped = carry_out(l, op, x, y, low);
    }
    return (Outcome){low, either(l, wrapped, misfits(l, (Integer){low, wide.is_signed}, format))};
}

// Whether the product of two unsigned i64 needs more than 64 bits.
static Value *product_is_long(Lowering *l, Value *x, Value *y) {
    Builder *b = &l->b;
    Value *x_high = build_with_int(b, OP_LSHR, x, 32);
    Value *y_high = build_with_int(b, OP_LSHR, y, 32);
    Value *x_low = build_with_int(b, OP_AND, x, UINT32_MAX);
    Value *y_low = build_with_int(b, OP_AND, y, UINT32_MAX);
    // Unless both high words are set, one cross product is zero, so the sum does not wrap.
    Value *middle = build_with_int(b, OP_LSHR, build_binary(b, OP_MUL, x_low, y_low), 32);
    middle = build_binary(b, OP_ADD, middle, build_binary(b, OP_MUL, x_high, y_low));
    middle = build_binary(b, OP_ADD, middle, build_binary(b, OP_MUL, x_low, y_high));
    Value *beyond = build_with_int(b, OP_LSHR, middle, 32);
    beyond = build_binary(b, OP_OR, beyond, build_binary(b, OP_MUL, x_high, y_high));
    return compare_zero(l, COND_NE, beyond);
}

// Compares the product's magnitude with the greatest that its sign allows.
static Value *long_product_misfits(Lowering *l, Integer a, Integer b, Format format) {
    Value *negative = const_bits(l->func, TYPE_I1, 0), *sizes[2];
    for (int i = 0; i < 2; i++) {
        Integer factor = i == 0 ? a : b;
        sizes[i] = factor.value;
        if (factor.is_signed) {
            negative = build_binary(&l->b, OP_XOR, negative, compare_zero(l, COND_SLT, sizes[i]));
            sizes[i] = build_unary(&l->b, OP_ABS, sizes[i]);
        }
    }
    uint64_t greatest = low_bits(type_bits(format.type) - format.is_signed);
    Value *least = const_bits(l->func, TYPE_I64, format.is_signed ? greatest + 1 : 0);
    Value *limit = build_select(&l->b, negative, least, const_bits(l->func, TYPE_I64, greatest));
    Value *size = build_binary(&l->b, OP_MUL, sizes[0], sizes[1]);
    Value *exceeds = build_compare(&l->b, COND_UGT, size, limit);
    return either(l, exceeds, product_is_long(l, sizes[0], sizes[1]));
}

static Outcome multiply(Lowering *l, Integer a, Integer b, Format format) {
    bool is_exact = a.value->type < TYPE_I64 && b.value->type < TYPE_I64;
    a.value = widen(l, a, TYPE_I64);
    b.value = widen(l, b, TYPE_I64);
    Integer product = {build_binary(&l->b, OP_MUL, a.value, b.value), a.is_signed || b.is_signed};
    return (Outcome){product.value, is_exact ? misfits(l, product, format)
                                             : long_product_misfits(l, a, b, format)};
}

static Integer lower_integer(Lowering *l, const Expr *expr) {
    return (Integer){lower_scalar(l, expr), ctype_is_signed(expr->type)};
}

Value *lower_overflow_builtin(Lowering *l, const Expr *expr) {
    const CCall *call = expr->call;
    Integer a = lower_integer(l, call->args[0]), b = lower_integer(l, call->args[1]);
    const CType *type = call->args[2]->type->base;
    Place place = lower_pointee(l, call->args[2]);
    l->b.loc = expr->loc;
    Format format = {ir_type(type), ctype_is_signed(type)};
    Op op = call->builtin == BUILTIN_ADD_OVERFLOW ? OP_ADD : OP_SUB;
    Outcome outcome = call->builtin == BUILTIN_MUL_OVERFLOW ? multiply(l, a, b, format)
                                                            : add_or_subtract(l, op, a, b, format);
    store_place(l, place, type, scalar_operand(resize_integer(l, outcome.low, format.type, false)));
    return outcome.overflowed ? outcome.overflowed : const_bits(l->func, TYPE_I1, 0);
}
