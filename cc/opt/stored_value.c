#include "cc/opt/stored_value.h"

#include "cc/ir/lanes.h"

Value *const_filled(Func *func, Type type, const Value *fill) {
    return const_bits(func, type, (fill->bits & 0xff) * 0x0101010101010101U);
}

static Value *as_integer(Builder *b, Value *value) {
    if (type_is_int(value->type))
        return value;
    Op op = value->type == TYPE_PTR ? OP_PTRTOINT : OP_BITCAST;
    return build_convert(b, op, type_int(type_bits(value->type)), value);
}

Value *build_extract_bytes(Builder *b, Value *whole, uint32_t offset, Type type) {
    if (whole->type == type)
        return whole;
    if (type_is_vector(type))
        return build_reinterpret(b, type, whole);
    Value *bits = as_integer(b, whole);
    if (offset > 0)
        bits = build_with_int(b, OP_LSHR, bits, offset * 8);
    bits = build_resize(b, type_int(type_bits(type)), bits, false);
    if (type_is_int(type))
        return bits;
    return build_convert(b, type == TYPE_PTR ? OP_INTTOPTR : OP_BITCAST, type, bits);
}

Op preferred_extension(const Value *narrow) {
    for (const Use *use = narrow->uses; use; use = use->next)
        if (use->user->op == OP_SEXT || use->user->op == OP_ZEXT)
            return use->user->op;
    return OP_NONE;
}

void replace_by_extended(Builder *b, Value *narrow, Value *wide, Op extension) {
    FOR_USES(use, narrow) {
        Inst *user = use->user;
        if (user->op != extension)
            continue;
        if (inst_result(user)->type == TYPE_I32)
            value_replace_uses(inst_result(user), wide);
        else if (inst_result(user)->type == TYPE_I64)
            inst_set_arg(user, 0, wide);
    }
    value_replace_uses(narrow, build_convert(b, OP_TRUNC, narrow->type, wide));
}
