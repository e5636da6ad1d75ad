// Conversions (C17 6.3): those that operators imply, those of assignment, and casts.
#include "cc/front/sema/arithmetic.h"
#include "cc/front/sema/builtin.h"
#include "cc/front/sema/init.h"
#include "cc/front/sema/vector.h"
#include "cc/front/sema/warn.h"

static Expr *decay_array(Sema *sema, Expr *array) {
    const Decl *root = expr_root_variable(array);
    if (root && root->is_register)
        return expr_error(sema, array, "address of register variable '%s' requested",
                          root->name->text);
    return expr_address_of(sema, array, ctype_pointer(sema->types, array->type->base));
}

Expr *expr_value(Sema *sema, Expr *expr) {
    if (!expr_is_place(expr) || expr_is_invalid(expr))
        return expr;
    const CType *type = expr->type;
    if (type->kind == CTYPE_ARRAY)
        return decay_array(sema, expr);
    if (type->kind == CTYPE_FUNCTION)
        return expr_address_of(sema, expr, ctype_pointer(sema->types, type));
    if (type->kind == CTYPE_VOID) {
        Expr *address = expr_address_of(sema, expr, sema->types->void_pointer);
        return expr_node(sema, EXPR_CONVERT, type->plain, address, NULL);
    }
    if (!ctype_is_complete(type))
        return expr_error(sema, expr, "use of a value of incomplete type %s",
                          sema_type_text(sema, type));
    Expr *load = expr_node(sema, EXPR_LOAD, type->plain, expr, NULL);
    if ((type->quals & (QUAL_VOLATILE | QUAL_ATOMIC)) ||
        (type->tag && type->tag->has_volatile_member))
        load->has_effects = true;
    return load;
}

static Expr *with_number(Sema *sema, ExprKind op, Expr *value, uint64_t bits) {
    Expr *number = expr_integer(sema, value->type, bits, value->range.last);
    return expr_fold(sema, expr_node(sema, op, value->type, value, number));
}

Expr *expr_limit_precision(Sema *sema, Expr *value) {
    const CType *type = value->type;
    if (!type->precision)
        return value;
    if (!type->is_signed)
        return with_number(sema, EXPR_BIT_AND, value, low_bits(type->precision));
    unsigned spare = type->size * 8 - type->precision;
    return with_number(sema, EXPR_SHR, with_number(sema, EXPR_SHL, value, spare), spare);
}

static bool is_same_type(const CType *a, const CType *b) {
    if (a->kind != b->kind || a->tag != b->tag || a->precision != b->precision)
        return false;
    if (a->kind == CTYPE_POINTER)
        return a->base == b->base && a->is_nullptr == b->is_nullptr;
    return a->base == b->base && a->count == b->count;
}

static Expr *conversion_node(Sema *sema, Expr *value, const CType *type) {
    return expr_fold(sema, expr_node(sema, EXPR_CONVERT, type->plain, value, NULL));
}

Expr *expr_convert(Sema *sema, Expr *value, const CType *type) {
    if (expr_is_invalid(value) || is_same_type(value->type, type))
        return value;
    if (type->kind == CTYPE_VECTOR)
        return vector_cast(sema, type, value);
    return expr_limit_precision(sema, conversion_node(sema, value, type));
}

// GCC gives a bit-field a type of its own width. That matters for those wider than int, which
// are not promoted, so that arithmetic on them wraps at that width.
static const CType *promoted_bit_field(Sema *sema, const Member *field) {
    const CType *type = ctype_underlying(field->type)->plain;
    unsigned int_width = sema_basic(sema, CTYPE_INT)->size * 8;
    if (field->bit_width < int_width)
        return sema_basic(sema, CTYPE_INT);
    if (field->bit_width == type->size * 8)
        return type;
    if (field->bit_width == int_width)
        return sema_basic(sema, type->is_signed ? CTYPE_INT : CTYPE_UINT);
    CType *narrowed = ctype_variant(sema->types, type);
    narrowed->precision = field->bit_width;
    return narrowed;
}

Expr *expr_promote(Sema *sema, Expr *value) {
    const CType *type = ctype_underlying(value->type);
    if (type->kind == CTYPE_FP16)
        return conversion_node(sema, value, sema_basic(sema, CTYPE_FLOAT));
    if (!ctype_is_integer(type))
        return value;
    const Member *field = expr_bit_field(value);
    if (field)
        return conversion_node(sema, value, promoted_bit_field(sema, field));
    return expr_convert(sema, value, type->kind < CTYPE_INT ? sema_basic(sema, CTYPE_INT) : type);
}

Expr *expr_promote_argument(Sema *sema, Expr *value) {
    value = expr_promote(sema, value);
    if (value->type->kind != CTYPE_FLOAT)
        return value;
    warn_double_promotion(sema, value, sema_basic(sema, CTYPE_DOUBLE));
    return expr_convert(sema, value, sema_basic(sema, CTYPE_DOUBLE));
}

static unsigned precision_of(const CType *type) {
    return type->precision ? type->precision : type->size * 8;
}

// C17 6.3.1.8.
static const CType *common_real_type(const Sema *sema, const CType *a, const CType *b) {
    const CType *higher = a->kind >= b->kind ? a : b, *lower = higher == a ? b : a;
    if (ctype_is_float(higher))
        return higher;
    if (precision_of(a) != precision_of(b))
        return precision_of(a) > precision_of(b) ? a : b;
    if (higher->is_signed && !lower->is_signed)
        return sema_basic(sema, (CTypeKind)(higher->kind + 1));
    return higher;
}

const CType *expr_balance(Sema *sema, Expr **a, Expr **b) {
    const CType *x = (*a)->type, *y = (*b)->type;
    const CType *type = common_real_type(sema, x->kind == CTYPE_COMPLEX ? x->base : x,
                                         y->kind == CTYPE_COMPLEX ? y->base : y);
    if (x->kind == CTYPE_COMPLEX || y->kind == CTYPE_COMPLEX)
        type = ctype_complex(sema->types, type);
    warn_double_promotion(sema, *a, type);
    warn_double_promotion(sema, *b, type);
    *a = expr_convert(sema, *a, type);
    *b = expr_convert(sema, *b, type);
    return type;
}

bool expr_is_null_pointer(const Expr *value) {
    const CType *type = value->type;
    if (type->is_nullptr)
        return true;
    return value->kind == EXPR_INT && value->bits == 0 &&
           (ctype_is_integer(type) || (type->base->kind == CTYPE_VOID && !type->base->quals));
}

Expr *expr_condition(Sema *sema, Expr *expr) {
    warn_condition(sema, expr);
    Expr *value = expr_value(sema, expr);
    if (expr_is_invalid(value) || ctype_is_scalar(value->type))
        return value;
    return expr_error(sema, value, "a condition must be a number or a pointer, not %s",
                      sema_type_text(sema, value->type));
}

Expr *expr_discard(Sema *sema, Expr *expr) {
    if (expr_is_invalid(expr))
        return expr;
    warn_unused_value(sema, expr);
    Decl *assigned = expr->kind == EXPR_ASSIGN ? expr_root_variable(expr->a) : NULL;
    if (assigned && assigned->reads)
        assigned->reads--;
    return expr->type->kind == CTYPE_ARRAY && expr->kind == EXPR_DECL
               ? expr_integer(sema, sema_basic(sema, CTYPE_INT), 0, expr->loc)
               : expr_value(sema, builtin_plainer_printing(sema, expr));
}

bool expr_require_integer(Sema *sema, Expr *expr, const char *what, uint64_t *bits) {
    CConstant constant;
    Expr *value = expr_value(sema, expr);
    if (expr_is_invalid(value))
        return false;
    if (!ctype_is_integer(value->type)) {
        expr_error(sema, value, "%s must be an integer, not %s", what,
                   sema_type_text(sema, value->type));
        return false;
    }
    if (!constant_require(value, &constant) || constant_is_address(&constant)) {
        expr_error(sema, value, "%s must be an integer constant", what);
        return false;
    }
    *bits = constant.bits;
    return true;
}

// ---- Casts ----

static Expr *union_value(Sema *sema, const CType *type, const Member *member, Expr *value) {
    InitBuilder builder;
    Decl *object = init_literal_object(sema, type->plain, value->loc);
    init_begin(&builder, sema, object);
    init_open_brace(&builder, value->loc);
    builder.frames.items[builder.frames.count - 1].index =
        (uint32_t)(member - type->tag->members.items);
    init_value(&builder, value);
    init_close_brace(&builder);
    init_finish(&builder);
    return expr_value(sema, init_literal(sema, object, NULL));
}

static Expr *cast_to_union(Sema *sema, const CType *type, Expr *value) {
    for (uint32_t i = 0; i < type->tag->members.count; i++) {
        const Member *member = &type->tag->members.items[i];
        if (member->name && ctype_compatible_unqualified(member->type, value->type)) {
            sema_extension(sema, value->loc, "a cast to a union");
            return union_value(sema, type, member, value);
        }
    }
    return expr_error(sema, value, "cannot cast %s to %s, which has no member of that type",
                      sema_type_text(sema, value->type), sema_type_text(sema, type));
}

static bool is_castable(const CType *from, const CType *to) {
    if (!ctype_is_scalar(from) || !ctype_is_scalar(to) || (to->is_nullptr && !from->is_nullptr))
        return false;
    if (from->kind == to->kind || (from->kind != CTYPE_POINTER && to->kind != CTYPE_POINTER))
        return true;
    return ctype_is_integer(from) || ctype_is_integer(to);
}

static void warn_cast_size(Sema *sema, const Expr *value, const CType *to, SourceLoc loc) {
    const CType *from = value->type;
    if (ctype_size(from) == ctype_size(to) || from->kind <= CTYPE_BOOL || to->kind <= CTYPE_BOOL)
        return;
    if (from->kind == CTYPE_POINTER)
        sema_warning(sema, WARN_POINTER_TO_INT_CAST, loc, "cast from %s to %s, of a different size",
                     sema_type_text(sema, from), sema_type_text(sema, to));
    else if (to->kind == CTYPE_POINTER && value->kind != EXPR_INT)
        sema_warning(sema, WARN_INT_TO_POINTER_CAST, loc, "cast to %s from %s, of a different size",
                     sema_type_text(sema, to), sema_type_text(sema, from));
}

static Expr *cast_value(Sema *sema, const CType *type, Expr *value, SourceLoc open) {
    if (type->kind == CTYPE_VOID)
        return conversion_node(sema, value, type);
    if (ctype_is_record(type) && type->tag == value->type->tag)
        return value;
    if (type->kind == CTYPE_UNION && type->tag->is_complete)
        return cast_to_union(sema, type, value);
    if (type->kind == CTYPE_VECTOR || value->type->kind == CTYPE_VECTOR)
        return vector_cast(sema, type, value);
    if (!is_castable(value->type, type) || !ctype_is_complete(type))
        return expr_error(sema, value, "cannot cast %s to %s", sema_type_text(sema, value->type),
                          sema_type_text(sema, type));
    warn_cast_size(sema, value, type, open);
    Expr *cast = conversion_node(sema, value, type);
    if (cast->kind == EXPR_INT)
        cast->enum_type = NULL;
    return cast;
}

Expr *expr_cast(Sema *sema, TypeName type, Expr *operand, SourceLoc open) {
    SourceLoc last = operand->range.last;
    bool only_mentioned = type.type->kind == CTYPE_VOID && operand->kind == EXPR_DECL &&
                          operand->type->kind == CTYPE_ARRAY;
    Expr *value = only_mentioned ? expr_integer(sema, sema_basic(sema, CTYPE_INT), 0, open)
                                 : expr_value(sema, operand);
    if (expr_is_invalid(value) || type.type->kind == CTYPE_ERROR)
        return expr_invalid(sema, open);
    Expr *cast = cast_value(sema, type.type, value, open);
    cast->is_explicit = true;
    return expr_located(expr_sequence(sema, type.sizes, cast), open, open, last);
}

// ---- As if by assignment ----

static const char *describe(Sema *sema, Purpose purpose, const CType *from, const CType *to) {
    const char *source = sema_type_text(sema, from), *target = sema_type_text(sema, to);
    switch (purpose) {
    case FOR_ASSIGNMENT: return arena_printf(sema->arena, "assigning %s to %s", source, target);
    case FOR_INITIALISER:
        return arena_printf(sema->arena, "initialising %s with %s", target, source);
    case FOR_ARGUMENT:
        return arena_printf(sema->arena, "passing %s to a parameter of type %s", source, target);
    default:
        return arena_printf(sema->arena, "returning %s from a function whose result is %s", source,
                            target);
    }
}

// The fault is the user's even if the value, such as NULL, is written in a system header.
static void warn_mismatch(Sema *sema, Warning warning, Purpose purpose, const Expr *value,
                          const CType *to, const char *format) {
    Expr at = *value;
    if (source_in_system_header(sema->diag->sources, at.loc)) {
        at.loc = source_call_site(sema->diag->sources, at.loc);
        at.range = (SourceRange){at.loc, at.loc};
    }
    expr_warning(sema, warning, &at, "%s %s", describe(sema, purpose, value->type, to), format);
}

static bool differ_only_in_sign(const CType *a, const CType *b) {
    if (!ctype_is_integer(a) || !ctype_is_integer(b))
        return false;
    unsigned x = ctype_underlying(a)->kind, y = ctype_underlying(b)->kind;
    if (x == CTYPE_BOOL || y == CTYPE_BOOL)
        return false;
    return (MAX(x, CTYPE_SCHAR) - CTYPE_SCHAR) / 2 == (MAX(y, CTYPE_SCHAR) - CTYPE_SCHAR) / 2;
}

static bool pointees_match(const CType *a, const CType *b) {
    if (a->kind == CTYPE_VOID || b->kind == CTYPE_VOID)
        return true;
    return ctype_compatible_unqualified(a, b) && !((a->quals ^ b->quals) & QUAL_ATOMIC);
}

static void check_pointers(Sema *sema, Purpose purpose, const Expr *value, const CType *type) {
    const CType *from = value->type->base, *to = type->base;
    unsigned lost = ctype_quals(from) & ~ctype_quals(to) & ~(unsigned)QUAL_ATOMIC;
    bool match = pointees_match(from, to);
    if (!match && !differ_only_in_sign(from, to))
        warn_mismatch(sema, WARN_INCOMPATIBLE_POINTER_TYPES, purpose, value, type,
                      "mixes incompatible pointer types");
    else if (lost && from->kind != CTYPE_FUNCTION)
        warn_mismatch(sema, WARN_DISCARDED_QUALIFIERS, purpose, value, type,
                      lost & QUAL_CONST      ? "discards 'const'"
                      : lost & QUAL_VOLATILE ? "discards 'volatile'"
                                             : "discards 'restrict'");
    else if (!match)
        warn_mismatch(sema, WARN_POINTER_SIGN, purpose, value, type,
                      "mixes pointers to integers of different sign");
}

static const Member *transparent_member(const CType *type, const Expr *value) {
    for (uint32_t i = 0; i < type->tag->members.count; i++) {
        const Member *member = &type->tag->members.items[i];
        if (ctype_compatible_unqualified(member->type, value->type))
            return member;
        if (member->type->kind == CTYPE_POINTER &&
            (expr_is_null_pointer(value) ||
             (value->type->kind == CTYPE_POINTER &&
              pointees_match(member->type->base, value->type->base))))
            return member;
    }
    return NULL;
}

// Warns of what GCC lets pass, and says whether the conversion can be made at all.
static bool check_assignable(Sema *sema, Purpose purpose, const Expr *value, const CType *type) {
    const CType *from = value->type;
    if (ctype_is_arithmetic(type) && ctype_is_arithmetic(from)) {
        warn_conversion(sema, value, type);
    } else if (type->kind == CTYPE_POINTER && expr_is_null_pointer(value)) {
        return true;
    } else if (!is_castable(from, type)) {
        return (ctype_is_record(type) && type->tag == from->tag) ||
               vector_converts_to(sema, from, type);
    } else if (from->kind == type->kind) {
        check_pointers(sema, purpose, value, type);
    } else if (type->kind != CTYPE_BOOL) {
        warn_mismatch(sema, WARN_INT_CONVERSION, purpose, value, type,
                      type->kind == CTYPE_POINTER
                          ? "makes a pointer from an integer without a cast"
                          : "makes an integer from a pointer without a cast");
    }
    return true;
}

Expr *expr_convert_for(Sema *sema, Purpose purpose, Expr *expr, const CType *type) {
    Expr *value = expr_value(sema, expr);
    if (expr_is_invalid(value) || type->kind == CTYPE_ERROR)
        return expr_invalid(sema, value->loc);
    if (type->tag && !type->tag->is_complete)
        return expr_error(sema, value, "%s, which is incomplete",
                          describe(sema, purpose, value->type, type));
    if (check_assignable(sema, purpose, value, type))
        return expr_convert(sema, value, type);
    if (purpose == FOR_ARGUMENT && type->kind == CTYPE_UNION && type->tag->is_transparent) {
        const Member *member = transparent_member(type, value);
        if (member)
            return union_value(sema, type, member, value);
    }
    bool can_cast = type->kind == CTYPE_VECTOR && value->type->kind == CTYPE_VECTOR &&
                    type->size == value->type->size;
    return expr_error(sema, value, "incompatible types when %s%s",
                      describe(sema, purpose, value->type, type),
                      can_cast ? "; a cast would keep the bits" : "");
}
