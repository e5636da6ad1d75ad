// Compatible and composite types (C17 6.2.7).
#include "cc/front/types/ctype.h"

static bool survives_promotion(const CType *type) {
    CTypeKind kind = ctype_underlying(type)->kind;
    return !(kind >= CTYPE_BOOL && kind < CTYPE_INT) && kind != CTYPE_FLOAT && kind != CTYPE_FP16;
}

// As in GCC, a transparent union matches the type of any of its members.
static bool has_transparent_member(const CType *type, const CType *other) {
    if (type->kind != CTYPE_UNION || !type->tag->is_transparent)
        return false;
    for (uint32_t i = 0; i < type->tag->members.count; i++)
        if (ctype_compatible_unqualified(type->tag->members.items[i].type, other))
            return true;
    return false;
}

// C17 6.7.6.3p15.
static bool functions_compatible(const CType *a, const CType *b) {
    if (a->base_pcs != b->base_pcs || a->value_in_regs != b->value_in_regs ||
        a->is_non_secure != b->is_non_secure || !ctype_compatible_unqualified(a->base, b->base))
        return false;
    if (!a->has_prototype || !b->has_prototype) {
        const CType *prototype = a->has_prototype ? a : b;
        for (uint32_t i = 0; i < prototype->count; i++)
            if (!survives_promotion(prototype->params[i]))
                return false;
        return !prototype->is_variadic;
    }
    if (a->count != b->count || a->is_variadic != b->is_variadic)
        return false;
    for (uint32_t i = 0; i < a->count; i++) {
        const CType *x = a->params[i], *y = b->params[i];
        if (!ctype_compatible(x, y) && !has_transparent_member(x, y) &&
            !has_transparent_member(y, x))
            return false;
    }
    return true;
}

bool ctype_compatible_unqualified(const CType *a, const CType *b) {
    if (a->plain == b->plain || a->kind == CTYPE_ERROR || b->kind == CTYPE_ERROR)
        return true;
    if (a->kind != b->kind)
        return ctype_underlying(a)->kind == ctype_underlying(b)->kind;
    switch (a->kind) {
    case CTYPE_COMPLEX:
    case CTYPE_POINTER: return a->is_nullptr == b->is_nullptr && ctype_compatible(a->base, b->base);
    case CTYPE_ARRAY:
        if (a->bound == ARRAY_FIXED && b->bound == ARRAY_FIXED && a->count != b->count)
            return false;
        return ctype_compatible_unqualified(a->base, b->base);
    case CTYPE_FUNCTION: return functions_compatible(a, b);
    case CTYPE_VECTOR: return a->count == b->count && ctype_compatible(a->base, b->base);
    default: return a->tag == b->tag;
    }
}

bool ctype_compatible(const CType *a, const CType *b) {
    return a == b || a->kind == CTYPE_ERROR || b->kind == CTYPE_ERROR ||
           (ctype_quals(a) == ctype_quals(b) && ctype_compatible_unqualified(a, b));
}

static const CType *with_base(CTypeTable *table, const CType *type, const CType *base) {
    if (base == type->base)
        return type;
    CType *copy = ctype_variant(table, type);
    copy->base = base;
    copy->typedef_name = NULL;
    if (copy->kind == CTYPE_ARRAY)
        copy->size = copy->count * ctype_size(base);
    return ctype_qualified(table, copy, type->quals);
}

static const CType *composite_function(CTypeTable *table, const CType *a, const CType *b) {
    const CType *model = a->has_prototype ? a : b;
    CType *function = ctype_variant(table, model);
    function->base = ctype_composite(table, a->base, b->base);
    function->is_noreturn = a->is_noreturn && b->is_noreturn;
    if (a->has_prototype && b->has_prototype) {
        const CType **params = NEW_ARRAY(table->arena, const CType *, a->count);
        for (uint32_t i = 0; i < a->count; i++)
            params[i] = ctype_composite(table, a->params[i], b->params[i]);
        function->params = params;
    }
    return function;
}

const CType *ctype_composite(CTypeTable *table, const CType *a, const CType *b) {
    if (a == b || a->kind != b->kind)
        return a;
    switch (a->kind) {
    case CTYPE_POINTER: return with_base(table, a, ctype_composite(table, a->base, b->base));
    case CTYPE_ARRAY: {
        bool b_knows_more =
            a->bound == ARRAY_UNBOUNDED || (a->bound != ARRAY_FIXED && b->bound == ARRAY_FIXED);
        return with_base(table, b_knows_more ? b : a, ctype_composite(table, a->base, b->base));
    }
    case CTYPE_FUNCTION: return composite_function(table, a, b);
    default: return a;
    }
}
