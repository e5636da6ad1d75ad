// Builds the types that declarators derive, and checks their constraints (C17 6.7.3, 6.7.6).
#include "cc/front/sema/constant.h"
#include "cc/front/sema/decl.h"

static const CType *fault(Sema *sema, SourceLoc loc, const char *what, const CType *type) {
    sema_error(sema, loc, "%s %s", what, sema_type_text(sema, type));
    return sema_basic(sema, CTYPE_ERROR);
}

const CType *derive_within_limits(Sema *sema, const CType *type, SourceLoc loc) {
    bool is_allowed = limit_allows(sema->diag, loc, LIMIT_TYPE_DEPTH, type->depth) &&
                      limit_allows(sema->diag, loc, LIMIT_TYPE_PARTS, type->parts);
    return is_allowed ? type : sema_basic(sema, CTYPE_ERROR);
}

const CType *derive_qualified(Sema *sema, const CType *type, unsigned quals, SourceLoc loc) {
    if (!quals || type->kind == CTYPE_ERROR)
        return type;
    const CType *element = type;
    while (element->kind == CTYPE_ARRAY)
        element = element->base;
    if ((quals & QUAL_RESTRICT) && element->kind != CTYPE_POINTER)
        return fault(sema, loc, "'restrict' needs a pointer, not", type);
    if ((quals & QUAL_ATOMIC) && (type->kind == CTYPE_ARRAY || type->kind == CTYPE_FUNCTION))
        return fault(sema, loc, "'_Atomic' cannot be applied to", type);
    return type->kind == CTYPE_FUNCTION ? type : ctype_qualified(sema->types, type, quals);
}

const CType *derive_pointer(Sema *sema, const CType *pointee, SourceLoc loc) {
    if (pointee->kind == CTYPE_ERROR)
        return pointee;
    return derive_within_limits(sema, ctype_pointer(sema->types, pointee), loc);
}

static const CType *variable_array(Sema *sema, const CType *element, Expr *length, SourceLoc loc,
                                   Expr **sizes) {
    Decl *count = decl_hidden(sema, STORAGE_AUTO, sema->types->size_type, loc);
    if (length) {
        expr_warning(sema, WARN_VLA, length, "variable length array used");
        sema_newer_feature(sema, loc, STD_C99, "variable length arrays");
        Expr *store = expr_store(sema, expr_of_decl(sema, count, loc),
                                 expr_convert(sema, length, count->type));
        *sizes = expr_sequence(sema, *sizes, store);
    }
    return ctype_variable_array(sema->types, element, count);
}

static const CType *sized_array(Sema *sema, const CType *element, Expr *length, SourceLoc loc,
                                Expr **sizes) {
    CConstant count;
    if (expr_is_invalid(length))
        return length->type;
    if (!ctype_is_integer(length->type))
        return fault(sema, length->loc, "an array's size must be an integer, not", length->type);
    bool may_vary = sema->scope->depth > 0;
    if (!(may_vary ? constant_evaluate_pure(length, &count) : constant_require(length, &count)) ||
        constant_is_address(&count))
        return variable_array(sema, element, length, loc, sizes);
    if (ctype_is_signed(length->type) && count.bits >> 63)
        return expr_error(sema, length, "array size is negative")->type;
    if (!sema_fits_object(sema, count.bits, length->loc) ||
        !sema_fits_object(sema, count.bits * ctype_size(element), length->loc))
        return sema_basic(sema, CTYPE_ERROR);
    if (count.bits == 0)
        sema_extension(sema, loc, "an array of length zero");
    return ctype_array(sema->types, element, ARRAY_FIXED, (uint32_t)count.bits);
}

const CType *derive_array(Sema *sema, const CType *element, Expr *length, bool is_star,
                          SourceLoc loc, Expr **sizes) {
    if (element->kind == CTYPE_ERROR)
        return element;
    if (!ctype_is_complete(element))
        return fault(sema, loc,
                     element->kind == CTYPE_FUNCTION ? "an array cannot hold functions, such as"
                                                     : "array has the incomplete element type",
                     element);
    if (ctype_size(element) % ctype_align(element) != 0)
        return fault(sema, loc,
                     "an array element's size must be a multiple of its alignment, unlike that of",
                     element);
    if (is_star && !sema->scope->is_prototype)
        sema_error(sema, loc, "'[*]' is allowed only in a prototype");
    const CType *array = is_star  ? variable_array(sema, element, NULL, loc, sizes)
                         : length ? sized_array(sema, element, expr_value(sema, length), loc, sizes)
                                  : ctype_array(sema->types, element, ARRAY_UNBOUNDED, 0);
    return derive_within_limits(sema, array, loc);
}

const CType *derive_function(Sema *sema, const CType *result, const Parameters *parameters,
                             SourceLoc loc) {
    if (result->kind == CTYPE_ARRAY || result->kind == CTYPE_FUNCTION)
        result = fault(sema, loc, "a function cannot return", result);
    CType *function = ctype_function(sema->types, result->plain);
    if (!parameters->is_prototype)
        return derive_within_limits(sema, function, loc);
    const CType **params = NEW_ARRAY(sema->arena, const CType *, parameters->count);
    for (uint32_t i = 0; i < parameters->count; i++) {
        params[i] = parameters->decls[i]->type->plain;
        if (params[i]->depth >= function->depth)
            function->depth = (uint16_t)(params[i]->depth + 1);
        function->parts = MIN(function->parts + params[i]->parts + 1, MAX_TYPE_PARTS + 1U);
    }
    function->params = params;
    function->count = parameters->count;
    function->has_prototype = true;
    function->is_variadic = parameters->is_variadic;
    return derive_within_limits(sema, function, loc);
}
