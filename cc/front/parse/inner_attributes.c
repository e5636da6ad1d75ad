// Attributes within a declarator, after a `*` or a `(`. As in GCC, those that can describe a type
// belong to the type that has been derived so far, and the rest to the declaration.
#include "cc/front/parse/parser.h"

InnerAttributes inner_attributes_take(Attributes *from) {
    InnerAttributes taken = {.align = from->align,
                             .is_packed = from->is_packed,
                             .may_alias = from->may_alias,
                             .is_noreturn = (from->flags & ATTR_NORETURN) != 0,
                             .base_pcs = from->base_pcs,
                             .value_in_regs = from->value_in_regs,
                             .is_non_secure = from->is_non_secure};
    from->align = 0;
    from->flags &= ~(uint32_t)ATTR_NORETURN;
    from->is_packed = from->may_alias = false;
    from->base_pcs = from->value_in_regs = from->is_non_secure = false;
    return taken;
}

void inner_attributes_give(Attributes *to, InnerAttributes given) {
    to->align = MAX(to->align, given.align);
    to->flags |= given.is_noreturn ? ATTR_NORETURN : 0;
    to->is_packed |= given.is_packed;
    to->may_alias |= given.may_alias;
    to->base_pcs |= given.base_pcs;
    to->value_in_regs |= given.value_in_regs;
    to->is_non_secure |= given.is_non_secure;
}

// If not, the declaration takes it, and aligns a function's code or an array as a whole.
static bool type_takes_alignment(const CType *type, uint32_t align, const Derivation *next,
                                 bool is_last) {
    if (!next)
        return type->kind != CTYPE_FUNCTION && ctype_is_complete(type);
    if (next->kind == CTYPE_ARRAY)
        return ctype_size(type) % align == 0;
    return next->kind == CTYPE_POINTER || !is_last;
}

void inner_attributes_apply(Sema *sema, InnerAttributes inner, const Derivation *next, bool is_last,
                            Declaration *declaration) {
    const CType *type = declaration->type;
    bool is_function = type->kind == CTYPE_FUNCTION;
    bool is_callable =
        is_function || (type->kind == CTYPE_POINTER && type->base->kind == CTYPE_FUNCTION);
    Attributes own = {.may_alias = inner.may_alias};
    Attributes *outer = &declaration->attributes;
    if (inner.align)
        inner_attributes_give(type_takes_alignment(type, inner.align, next, is_last) ? &own : outer,
                              (InnerAttributes){.align = inner.align});
    inner_attributes_give(is_function && next ? &own : outer,
                          (InnerAttributes){.is_noreturn = inner.is_noreturn});
    inner_attributes_give(is_callable ? &own : outer,
                          (InnerAttributes){.base_pcs = inner.base_pcs,
                                            .value_in_regs = inner.value_in_regs,
                                            .is_non_secure = inner.is_non_secure});
    declaration->type = attribute_apply_to_type(sema, &own, type, true);
}
