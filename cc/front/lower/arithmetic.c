// Conversions and operators on real numbers and pointers, with the flags that C's rules allow.
#include "cc/front/lower/lowering.h"
#include "cc/ir/eval.h"

Value *resize_integer(Lowering *l, Value *value, Type type, bool is_signed) {
    if (value_is_number(value))
        return const_bits(l->func, type, is_signed ? (uint64_t)value_signed(value) : value->bits);
    return build_resize(&l->b, type, value, is_signed);
}

Value *value_to_bits(Lowering *l, Value *value) {
    return value_from_bits(l, value, type_int(type_bits(value->type)));
}

Value *value_from_bits(Lowering *l, Value *bits, Type type) {
    if (bits->type == type)
        return bits;
    if (value_is_number(bits))
        return const_bits(l->func, type, bits->bits);
    Op op = type == TYPE_PTR ? OP_INTTOPTR : bits->type == TYPE_PTR ? OP_PTRTOINT : OP_BITCAST;
    return build_convert(&l->b, op, type, bits);
}

// Small integers go to and from floats by way of a word, as the machine has it.
Value *convert_scalar(Lowering *l, Value *value, const CType *from, const CType *to) {
    Type source = value->type, target = ir_type(to);
    if (source == target)
        return value;
    if (type_is_float(source) && type_is_float(target))
        return build_convert(&l->b, source < target ? OP_FPEXT : OP_FPTRUNC, target, value);
    if (type_is_float(source)) {
        Op op = ctype_is_signed(to) ? OP_FPTOSI : OP_FPTOUI;
        Value *whole = build_convert(&l->b, op, MAX(target, TYPE_I32), value);
        return resize_integer(l, whole, target, false);
    }
    // GCC extends a pointer by its sign.
    bool is_signed = source == TYPE_PTR || ctype_is_signed(from);
    value = value_to_bits(l, value);
    if (type_is_float(target)) {
        value = resize_integer(l, value, MAX(source, TYPE_I32), is_signed);
        return build_convert(&l->b, is_signed ? OP_SITOFP : OP_UITOFP, target, value);
    }
    value = resize_integer(l, value, type_int(type_bits(target)), is_signed);
    return value_from_bits(l, value, target);
}

static Op float_op(ExprKind kind) {
    switch (kind) {
    case EXPR_ADD: return OP_FADD;
    case EXPR_SUB: return OP_FSUB;
    case EXPR_MUL: return OP_FMUL;
    case EXPR_DIV: return OP_FDIV;
    default: UNREACHABLE();
    }
}

static Op integer_op(ExprKind kind, bool is_signed) {
    switch (kind) {
    case EXPR_ADD: return OP_ADD;
    case EXPR_SUB: return OP_SUB;
    case EXPR_MUL: return OP_MUL;
    case EXPR_DIV: return is_signed ? OP_SDIV : OP_UDIV;
    case EXPR_REM: return is_signed ? OP_SREM : OP_UREM;
    case EXPR_BIT_AND: return OP_AND;
    case EXPR_BIT_OR: return OP_OR;
    case EXPR_BIT_XOR: return OP_XOR;
    case EXPR_SHL: return OP_SHL;
    case EXPR_SHR: return is_signed ? OP_ASHR : OP_LSHR;
    default: UNREACHABLE();
    }
}

// A signed `<<` wraps, as GCC defines it. So do the parts of complex types narrower than int.
Value *build_arithmetic(Lowering *l, ExprKind kind, const CType *type, Value *x, Value *y) {
    if (ctype_is_float(type))
        return build_flagged(&l->b, float_op(kind), l->float_flags, x, y);
    bool is_signed = ctype_is_signed(type);
    Op op = integer_op(kind, is_signed);
    bool can_overflow = op == OP_ADD || op == OP_SUB || op == OP_MUL;
    unsigned flags = can_overflow && is_signed && x->type >= TYPE_I32 ? l->signed_flags : 0;
    return build_flagged(&l->b, op, flags, x, resize_integer(l, y, x->type, false));
}

Value *build_negation(Lowering *l, const CType *type, Value *x) {
    if (!ctype_is_float(type))
        return build_arithmetic(l, EXPR_SUB, type, const_int(l->func, x->type, 0), x);
    Value *negated = build_unary(&l->b, OP_FNEG, x);
    negated->inst->flags = l->float_flags;
    return negated;
}

static Cond relation_cond(ExprKind kind, const CType *type) {
    static const Cond conds[] = {COND_EQ, COND_NE, COND_ULT, COND_ULE, COND_UGT, COND_UGE};
    Cond cond = conds[kind - EXPR_EQ];
    if (ctype_is_float(type))
        return cond == COND_NE ? COND_FUNE : (Cond)(cond | COND_IS_FLOAT);
    return ctype_is_signed(type) && !cond_is_equality(cond) ? (Cond)(cond | COND_IS_SIGNED) : cond;
}

Value *build_relation(Lowering *l, ExprKind kind, const CType *type, Value *x, Value *y) {
    Cond cond = relation_cond(kind, type);
    if (value_is_number(x) && value_is_number(y))
        return const_bits(l->func, TYPE_I1,
                          eval_compare(cond, type_bits(x->type), x->bits, y->bits));
    Value *truth = build_compare(&l->b, cond, x, y);
    if (ctype_is_float(type))
        truth->inst->flags = l->float_flags;
    return truth;
}

// An absolute address, such as a device's, belongs to no object and so has no bounds to stay in.
static Value *add_to_pointer(Lowering *l, Value *pointer, Value *bytes) {
    if (value_is_number(bytes)) {
        if (value_is_number(pointer))
            return const_bits(l->func, TYPE_PTR, pointer->bits + bytes->bits);
        if (pointer->kind == VALUE_SYMBOL)
            return const_symbol(l->func, pointer->symbol,
                                (int32_t)sign_extend((uint32_t)pointer->offset + bytes->bits, 32));
        if (bytes->bits == 0)
            return pointer;
    }
    bool in_bounds = l->signed_flags && !value_is_number(pointer);
    return build_flagged(&l->b, OP_PTR_ADD, in_bounds ? FLAG_INBOUNDS : 0, pointer, bytes);
}

Value *pointer_at(Lowering *l, Value *pointer, uint32_t offset) {
    return offset == 0 ? pointer : add_to_pointer(l, pointer, word_constant(l, offset));
}

Value *lower_pointer_step(Lowering *l, Value *pointer, const Expr *expr) {
    Value *bytes = lower_scalar(l, expr->b), *size = lower_scalar(l, expr->c);
    bool backwards = expr->kind == EXPR_PTR_SUB;
    l->b.loc = expr->loc;
    if (value_is_number(bytes) && value_is_number(size)) {
        uint64_t distance = bytes->bits * size->bits;
        bytes = const_bits(l->func, TYPE_I32, backwards ? 0 - distance : distance);
        return add_to_pointer(l, pointer, bytes);
    }
    unsigned flags = value_is_number(pointer) ? 0 : l->signed_flags;
    if (!value_equals(size, 1))
        bytes = build_flagged(&l->b, OP_MUL, flags, bytes, size);
    if (backwards)
        bytes = build_flagged(&l->b, OP_SUB, flags, word_constant(l, 0), bytes);
    return add_to_pointer(l, pointer, bytes);
}

Value *lower_pointer_difference(Lowering *l, const Expr *expr) {
    Value *x = value_to_bits(l, lower_scalar(l, expr->a));
    Value *y = value_to_bits(l, lower_scalar(l, expr->b));
    Value *size = lower_scalar(l, expr->c);
    l->b.loc = expr->loc;
    Value *bytes = build_binary(&l->b, OP_SUB, x, y);
    if (value_is_number(size) && size->bits <= 1)
        return bytes;
    if (value_is_number(size) && is_power_of_two(size->bits))
        return build_flagged(&l->b, OP_ASHR, FLAG_EXACT, bytes,
                             word_constant(l, trailing_zeros(size->bits)));
    return build_flagged(&l->b, OP_SDIV, FLAG_EXACT, bytes, size);
}

Value *align_pointer(Lowering *l, Value *pointer, uint32_t align) {
    Value *address = value_to_bits(l, pointer);
    Value *negated = build_binary(&l->b, OP_SUB, word_constant(l, 0), address);
    Value *padding = build_with_int(&l->b, OP_AND, negated, align - 1);
    return build_binary(&l->b, OP_PTR_ADD, pointer, padding);
}
