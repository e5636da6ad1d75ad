// The rules are GCC's, but that lanes which differ only in name, such as `int` and `long`, mix.
#include "cc/front/sema/vector.h"

#include "cc/front/sema/arithmetic.h"

static const CType *make_vector(Sema *sema, const CType *lane, uint32_t count) {
    CType *vector = ctype_vector(sema->types, lane, count);
    vector->in_register = vector->size * 8 == sema->ctx->target->vector_bits;
    return vector;
}

static const CType *vector_of_scalar(Sema *sema, const CType *lane, uint32_t size, SourceLoc loc) {
    if (!ctype_is_real(lane) || lane->kind == CTYPE_BOOL || !ctype_is_complete(lane)) {
        sema_error(sema, loc, "a vector's lanes must be integers or floats, not %s",
                   sema_type_text(sema, lane));
        return sema_basic(sema, CTYPE_ERROR);
    }
    uint32_t count = size / ctype_size(lane);
    if (size % ctype_size(lane) != 0 || !is_power_of_two(count) || count > MAX_VECTOR_LANES) {
        sema_error(sema, loc, "a vector's size must be that of %s times a power of two up to %d",
                   sema_type_text(sema, lane), MAX_VECTOR_LANES);
        return sema_basic(sema, CTYPE_ERROR);
    }
    const CType *vector = make_vector(sema, ctype_underlying(lane)->plain, count);
    return ctype_qualified(sema->types, vector, lane->quals);
}

const CType *vector_derive(Sema *sema, const CType *type, uint32_t size, SourceLoc loc) {
    if (type->kind == CTYPE_ERROR || (type->kind == CTYPE_VECTOR && type->size == size))
        return type;
    if (type->kind != CTYPE_POINTER && type->kind != CTYPE_ARRAY && type->kind != CTYPE_FUNCTION)
        return vector_of_scalar(sema, type, size, loc);
    const CType *base = vector_derive(sema, type->base, size, loc);
    if (type->kind == CTYPE_ARRAY &&
        !sema_fits_object(sema, (uint64_t)type->count * ctype_size(base), loc))
        base = sema_basic(sema, CTYPE_ERROR);
    if (base->kind == CTYPE_ERROR)
        return base;
    CType *copy = ctype_variant(sema->types, type);
    copy->base = base;
    copy->typedef_name = NULL;
    if (type->kind == CTYPE_ARRAY)
        copy->size = copy->count * ctype_size(base);
    return ctype_qualified(sema->types, copy, type->quals);
}

// ---- Conversions ----

static bool have_one_shape(const CType *a, const CType *b) {
    return a->size == b->size && a->count == b->count &&
           ctype_is_float(a->base) == ctype_is_float(b->base);
}

bool lanes_are_alike(const CType *a, const CType *b) {
    return ctype_size(a) == ctype_size(b) && ctype_is_float(a) == ctype_is_float(b) &&
           ctype_is_signed(a) == ctype_is_signed(b);
}

bool vectors_are_alike(const CType *a, const CType *b) {
    return a->size == b->size && lanes_are_alike(a->base, b->base);
}

bool vector_converts_to(const Sema *sema, const CType *from, const CType *to) {
    if (from->kind != CTYPE_VECTOR || to->kind != CTYPE_VECTOR || from->size != to->size)
        return false;
    bool are_integers = !ctype_is_float(from->base) && !ctype_is_float(to->base);
    return vectors_are_alike(from, to) || from->is_opaque ||
           (sema->options->lax_vector_conversions && are_integers);
}

Expr *vector_cast(Sema *sema, const CType *type, Expr *value) {
    const CType *from = value->type;
    if ((from->kind != CTYPE_VECTOR && !ctype_is_integer(from)) ||
        (type->kind != CTYPE_VECTOR && !ctype_is_integer(type)) ||
        ctype_size(from) != ctype_size(type) || type->kind == CTYPE_BOOL)
        return expr_error(sema, value,
                          "cannot cast %s to %s; a vector casts only to and from a vector or an "
                          "integer of its size",
                          sema_type_text(sema, from), sema_type_text(sema, type));
    return expr_node(sema, EXPR_BIT_CAST, type->plain, value, NULL);
}

// ---- Operators ----

// Whether converting it to a lane, and back, keeps a constant. Either sign will do.
static bool constant_fits(const Expr *scalar, const CType *lane) {
    unsigned width = ctype_size(lane) * 8;
    if (ctype_is_integer(lane))
        return scalar->bits == (scalar->bits & low_bits(width)) ||
               (int64_t)scalar->bits == sign_extend(scalar->bits, width);
    CConstant value = {.bits = scalar->bits};
    arithmetic_convert(scalar->type, lane, &value);
    arithmetic_convert(lane, scalar->type, &value);
    return value.bits == scalar->bits;
}

// GCC looks at a variable's type from before any promotion.
static bool scalar_fits(const Expr *scalar, const CType *lane) {
    if (ctype_is_float(scalar->type) && !ctype_is_float(lane))
        return false;
    if (ctype_size(scalar->type) <= ctype_size(lane))
        return true;
    if (scalar->kind == EXPR_INT || scalar->kind == EXPR_FLOAT)
        return constant_fits(scalar, lane);
    return scalar->kind == EXPR_CONVERT && !scalar->is_explicit && ctype_is_real(scalar->a->type) &&
           scalar_fits(scalar->a, lane);
}

static Expr *broadcast(Sema *sema, Expr *scalar, const CType *type, bool is_count) {
    if (!is_count && !scalar_fits(scalar, type->base))
        return expr_error(sema, scalar,
                          "a value of type %s may not fit a lane of %s; cast it to %s",
                          sema_type_text(sema, scalar->type), sema_type_text(sema, type),
                          sema_type_text(sema, type->base));
    return expr_node(sema, EXPR_CONVERT, type, expr_convert(sema, scalar, type->base), NULL);
}

static const CType *comparison_type(Sema *sema, const CType *type) {
    const CType *lane = ctype_integer_of_size(sema->types, ctype_size(type->base), true);
    CType *result = ctype_variant(sema->types, make_vector(sema, lane, type->count));
    result->is_opaque = true;
    return result;
}

static bool suits(Sema *sema, ExprKind op, const CType *operand, const CType *type) {
    bool needs_integers = op >= EXPR_REM && op <= EXPR_SHR;
    if (operand->kind != CTYPE_VECTOR)
        return needs_integers ? ctype_is_integer(operand) : ctype_is_real(operand);
    return (have_one_shape(operand, type) || vector_converts_to(sema, operand, type)) &&
           !(needs_integers && ctype_is_float(operand->base));
}

Expr *vector_binary(Sema *sema, ExprKind op, Expr *a, Expr *b, SourceLoc loc) {
    bool is_shift = op == EXPR_SHL || op == EXPR_SHR;
    bool follows_right =
        a->type->kind != CTYPE_VECTOR || (a->type->is_opaque && b->type->kind == CTYPE_VECTOR &&
                                          !is_shift && have_one_shape(a->type, b->type));
    const CType *type = (follows_right ? b : a)->type;
    if (op > EXPR_GE || !suits(sema, op, a->type, type) || !suits(sema, op, b->type, type))
        return NULL;
    a = a->type->kind == CTYPE_VECTOR ? expr_convert(sema, a, type)
                                      : broadcast(sema, a, type, false);
    b = b->type->kind == CTYPE_VECTOR ? expr_convert(sema, b, type)
                                      : broadcast(sema, b, type, is_shift);
    if (expr_is_invalid(a) || expr_is_invalid(b))
        return expr_invalid(sema, loc);
    Expr *node = expr_node(sema, op, op >= EXPR_EQ ? comparison_type(sema, type) : type, a, b);
    node->loc = loc;
    return node;
}

// ---- Builtins ----

static Expr *check_sources(Sema *sema, Expr *const *sources, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (sources[i]->type->kind != CTYPE_VECTOR ||
            !lanes_are_alike(sources[i]->type->base, sources[0]->type->base))
            return expr_error(sema, sources[i],
                              "a shuffle takes vectors with one type of lane, not %s",
                              sema_type_text(sema, sources[i]->type));
    return NULL;
}

Expr *vector_shuffle(Sema *sema, Arguments arguments) {
    Expr *fault = check_sources(sema, arguments.args, arguments.count - 1);
    if (fault)
        return fault;
    const CType *type = arguments.args[0]->type;
    const Expr *indices = arguments.args[arguments.count - 1];
    if (arguments.args[arguments.count - 2]->type->size != type->size)
        return expr_error(sema, arguments.args[1], "the vectors of a shuffle must have one size");
    if (indices->type->kind != CTYPE_VECTOR || !ctype_is_integer(indices->type->base) ||
        indices->type->size != type->size || indices->type->count != type->count)
        return expr_error(sema, indices, "the indices must be a vector of integers shaped like %s",
                          sema_type_text(sema, type));
    return expr_call_node(sema, NULL, BUILTIN_SHUFFLE, type, arguments);
}

Expr *vector_pick_lanes(Sema *sema, Arguments arguments) {
    Expr **args = arguments.args, *fault = check_sources(sema, args, 2);
    if (fault)
        return fault;
    uint32_t lanes = args[0]->type->count + args[1]->type->count, count = arguments.count - 2;
    if (!is_power_of_two(count))
        return expr_error(sema, args[2], "the number of indices must be a power of two");
    for (uint32_t i = 2; i < arguments.count; i++) {
        uint64_t index;
        if (!expr_require_integer(sema, args[i], "an index", &index))
            return expr_invalid(sema, args[i]->loc);
        if (index + 1 > lanes)
            return expr_error(sema, args[i], "an index must be from -1 to %u", (unsigned)lanes - 1);
        args[i] = expr_integer(sema, sema_basic(sema, CTYPE_INT), index < lanes ? index : 0,
                               args[i]->loc);
    }
    const CType *type = make_vector(sema, args[0]->type->base, count);
    return expr_call_node(sema, NULL, BUILTIN_PICK_LANES, type, arguments);
}

Expr *vector_convert_lanes(Sema *sema, Expr *operand, const CType *type) {
    Expr *value = expr_value(sema, operand);
    if (expr_is_invalid(value) || type->kind == CTYPE_ERROR)
        return expr_invalid(sema, value->loc);
    if (value->type->kind != CTYPE_VECTOR || type->kind != CTYPE_VECTOR ||
        value->type->count != type->count)
        return expr_error(sema, value, "%s and %s must be vectors with the same number of lanes",
                          sema_type_text(sema, value->type), sema_type_text(sema, type));
    return expr_node(sema, EXPR_CONVERT, type->plain, value, NULL);
}
