#include "cc/ir/lanes.h"

Value *const_reinterpret(Func *func, Type type, const Value *vector) {
    if (vector->kind == VALUE_UNDEF)
        return const_undef(func, type);
    if (!value_is_number(vector))
        return NULL;
    uint64_t pattern = vector->bits;
    for (unsigned width = type_bits(vector->type); width < 64; width *= 2)
        pattern |= pattern << width;
    unsigned width = type_bits(type);
    bool repeats = width == 64 || pattern >> width == (pattern & low_bits(64 - width));
    return repeats ? const_bits(func, type, pattern) : NULL;
}

Value *build_reinterpret(Builder *b, Type type, Value *vector) {
    const Inst *earlier = value_match(vector, OP_REINTERPRET);
    if (earlier)
        vector = inst_arg(earlier, 0);
    Value *same = vector->type == type ? vector : const_reinterpret(b->func, type, vector);
    return same ? same : build_convert(b, OP_REINTERPRET, type, vector);
}

Value *build_splat(Builder *b, Value *scalar) {
    Type type = full_vector_type(scalar->type);
    if (type_bits(scalar->type) > 32)
        return build_set_lane(b, build_set_lane(b, const_undef(b->func, type), scalar, 0), scalar,
                              1);
    return value_is_number(scalar) ? const_bits(b->func, type, scalar->bits)
                                   : build_convert(b, OP_SPLAT, type, scalar);
}

Value *build_word_of(Builder *b, Value *wide, unsigned index) {
    if (value_is_number(wide))
        return const_bits(b->func, TYPE_I32, wide->bits >> 32 * index);
    return build_convert(b, OP_TRUNC, TYPE_I32,
                         index ? build_with_int(b, OP_LSHR, wide, 32) : wide);
}

Value *build_from_words(Builder *b, Value *low, Value *high) {
    Value *top = build_with_int(b, OP_SHL, build_convert(b, OP_ZEXT, TYPE_I64, high), 32);
    return build_binary(b, OP_OR, build_convert(b, OP_ZEXT, TYPE_I64, low), top);
}

Value *build_get_lane(Builder *b, Type scalar, Value *vector, unsigned lane) {
    if (type_bits(scalar) > 32) {
        Value *low = build_get_lane(b, TYPE_I32, vector, 2 * lane);
        Value *bits = build_from_words(b, low, build_get_lane(b, TYPE_I32, vector, 2 * lane + 1));
        return scalar == TYPE_I64 ? bits : build_convert(b, OP_BITCAST, scalar, bits);
    }
    Value *lanes = build_reinterpret(b, full_vector_type(scalar), vector);
    return inst_result(BUILD(b, OP_EXTRACT, scalar, lanes, const_int(b->func, TYPE_I32, lane)));
}

Value *build_set_lane(Builder *b, Value *vector, Value *scalar, unsigned lane) {
    if (type_bits(scalar->type) > 32) {
        Value *bits =
            scalar->type == TYPE_I64 ? scalar : build_convert(b, OP_BITCAST, TYPE_I64, scalar);
        for (unsigned i = 0; i < 2; i++)
            vector = build_set_lane(b, vector, build_word_of(b, bits, i), 2 * lane + i);
        return vector;
    }
    Value *lanes = build_reinterpret(b, full_vector_type(scalar->type), vector);
    Inst *made =
        BUILD(b, OP_INSERT, lanes->type, lanes, scalar, const_int(b->func, TYPE_I32, lane));
    return build_reinterpret(b, vector->type, inst_result(made));
}
