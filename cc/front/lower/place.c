// Finds objects, and reads and writes them. A place gathers, step by step, the alignment that
// really holds and whatever makes an access volatile or exempt from strict aliasing.
#include "cc/front/lower/lowering.h"

enum { MOST_GROUPED_VECTORS = 4 };

// Integers of one size share a class, as do all pointers. Bytes have none, even as members of a
// struct: GCC lets such a struct overlay anything, and firmware's packet headers do.
static uint8_t type_class(const Lowering *l, Place place, const CType *type) {
    if (!l->ctx->options.strict_aliasing || (l->decl->extras->safeguards & SAFEGUARD_ALIASING) ||
        place.may_alias || type->may_alias)
        return 0;
    return ctype_size(type) == 1 || type->in_register ? 0 : ir_type(type);
}

MemAccess place_access(Place place) {
    return (MemAccess){.align = (uint8_t)MIN(place.align, MAX_ACCESS_ALIGN),
                       .is_volatile = place.is_volatile};
}

static MemAccess typed_access(const Lowering *l, Place place, const CType *type) {
    MemAccess access = place_access(place);
    access.type_class = type_class(l, place, type);
    // What is always inlined takes on its caller's level, and may need its arguments constant.
    access.is_volatile |= (l->decl->extras->safeguards & SAFEGUARD_ACCESSES) &&
                          !(l->decl->attrs & ATTR_ALWAYS_INLINE);
    return access;
}

Place place_at(Lowering *l, Place place, uint32_t offset) {
    place.address = pointer_at(l, place.address, offset);
    place.align = align_at(place.align, offset);
    return place;
}

static Place global_place(Lowering *l, const Decl *decl) {
    uint32_t align = decl->kind == DECL_FUNCTION ? 1 : MAX(decl_align(decl), 1);
    if (!is_reachable(l)) // dead code must not bring in a definition
        return plain_place(const_undef(l->func, TYPE_PTR), align);
    Symbol *symbol = global_symbol(l->owner, decl);
    Value *address = const_symbol(l->func, symbol, 0);
    if (decl->storage == STORAGE_THREAD)
        address = build_unary(&l->b, OP_THREAD_ADDRESS, address);
    return plain_place(address, symbol->kind == SYMBOL_DATA ? MAX(align, symbol->align) : align);
}

static bool moves_pointer(const Expr *expr) {
    return expr->kind == EXPR_PTR_ADD || expr->kind == EXPR_PTR_SUB ||
           (expr->kind == EXPR_CONVERT && expr->a->type->kind == CTYPE_POINTER);
}

// A pointer that is plainly made from a packed member is no better aligned than that member. A
// volatile access keeps its type's alignment, since a cast is how a program asks for one whole
// access.
static uint32_t pointee_alignment(const Expr *pointer) {
    uint32_t align = MAX(ctype_align(pointer->type->base), 1);
    if (ctype_quals(pointer->type->base) & QUAL_VOLATILE)
        return align;
    for (const Expr *at = pointer;; at = at->a) {
        if (at->kind == EXPR_MEMBER) {
            if (at->member->align < ctype_align(at->member->type))
                align = MIN(align, at->member->align);
        } else if (!moves_pointer(at) && at->kind != EXPR_ADDRESS && at->kind != EXPR_DEREF &&
                   at->kind != EXPR_INDEX) {
            return align;
        }
    }
}

// `*&x` keeps what is known of x, which may be a packed member.
Place lower_pointee(Lowering *l, const Expr *pointer) {
    const CType *type = pointer->type->base;
    Place place = pointer->kind == EXPR_ADDRESS
                      ? lower_place(l, pointer->a)
                      : plain_place(lower_scalar(l, pointer), pointee_alignment(pointer));
    place.is_volatile |= (ctype_quals(type) & QUAL_VOLATILE) != 0;
    return place;
}

// The object of which `expr` is a part. A struct or complex value is given one.
static Place enclosing_place(Lowering *l, const Expr *expr) {
    const Expr *whole = expr->a;
    Place place = expr_is_place(whole) ? lower_place(l, whole)
                                       : operand_place(l, lower_lasting(l, whole), whole->type);
    l->b.loc = expr->loc;
    return place;
}

static Place member_place(Lowering *l, const Expr *expr) {
    const Member *member = expr->member;
    Place place = enclosing_place(l, expr);
    place.may_alias |= member->parent->kind == CTYPE_UNION || member->parent->may_alias;
    if (!member->is_bit_field)
        return place_at(l, place, member->offset);
    place.bit_field = member;
    return place;
}

static Place element_place(Lowering *l, const Expr *expr) {
    Place place = enclosing_place(l, expr);
    place.may_alias |= expr->a->type->kind == CTYPE_VECTOR;
    place.address = lower_pointer_step(l, place.address, expr);
    const CType *element = expr->type;
    while (ctype_has_variable_size(element))
        element = element->base;
    uint32_t stride = ctype_size(element);
    bool is_fixed = expr->b->kind == EXPR_INT && expr->c->kind == EXPR_INT;
    place.align = align_at(place.align, is_fixed ? stride * (uint32_t)expr->b->bits : stride);
    return place;
}

static Place find_place(Lowering *l, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_DECL:
        if (resident_register(expr->decl))
            return (Place){const_undef(l->func, TYPE_PTR), WORD_BYTES,
                           .register_name = resident_register(expr->decl)};
        return expr->decl->storage == STORAGE_AUTO ? local_place(l, expr->decl)
                                                   : global_place(l, expr->decl);
    case EXPR_STRING:
        return plain_place(const_symbol(l->func, string_symbol(l->owner, expr->string), 0),
                           expr->string->align);
    case EXPR_COMPOUND_LITERAL: lower_definition(l, expr->decl); return local_place(l, expr->decl);
    case EXPR_DEREF: return lower_pointee(l, expr->a);
    case EXPR_MEMBER: return member_place(l, expr);
    case EXPR_INDEX: return element_place(l, expr);
    case EXPR_REAL: return enclosing_place(l, expr);
    case EXPR_IMAG: return place_at(l, enclosing_place(l, expr), ctype_size(expr->type));
    default: UNREACHABLE();
    }
}

Place lower_place(Lowering *l, const Expr *expr) {
    Place place = find_place(l, expr);
    place.is_volatile |= (ctype_quals(expr->type) & QUAL_VOLATILE) != 0;
    place.may_alias |= expr->type->may_alias;
    return place;
}

// A small volatile struct may be a device's register, and so is moved in one access.
void copy_bytes(Lowering *l, Place to, Place from, uint32_t size) {
    if (size == 0)
        return;
    Place both = {.align = MIN(to.align, from.align),
                  .is_volatile = to.is_volatile || from.is_volatile};
    if (both.is_volatile && is_power_of_two(size) && size <= MAX_ACCESS_ALIGN) {
        Value *bits = build_load(&l->b, type_int(size * 8), from.address, place_access(from));
        build_store(&l->b, to.address, bits, place_access(to));
        return;
    }
    Value *count = word_constant(l, size);
    BUILD(&l->b, OP_MEMCPY, TYPE_VOID, to.address, from.address, count)->access =
        place_access(both);
}

void zero_bytes(Lowering *l, Place to, uint32_t size) {
    if (size == 0)
        return;
    Value *zero = word_constant(l, 0), *count = word_constant(l, size);
    BUILD(&l->b, OP_MEMSET, TYPE_VOID, to.address, zero, count)->access = place_access(to);
}

Operand copy_to_temporary(Lowering *l, Place place, const CType *type) {
    Place copy = temporary_place(l, type);
    copy_bytes(l, copy, place, ctype_size(type));
    return (Operand){copy.address, NULL, copy.align};
}

// Volatile members make the copying of a whole struct volatile, unless it is in the frame.
static bool is_volatile_record(Place place, const CType *type) {
    return place.is_volatile ||
           (type->tag->has_volatile_member && place.address->kind != VALUE_SLOT);
}

// The vector type that a small struct is made of, or NULL.
static const CType *grouped_vector(const CType *type) {
    const CType *part = type;
    while (part->kind == CTYPE_ARRAY ||
           (part->kind == CTYPE_STRUCT && part->tag->members.count == 1))
        part = part->kind == CTYPE_ARRAY ? part->base : part->tag->members.items[0].type;
    return part->in_register && ctype_size(type) <= MOST_GROUPED_VECTORS * part->size ? part : NULL;
}

// A group of vectors is copied as such, so that they stay in registers.
static void copy_record(Lowering *l, Place to, Place from, const CType *type) {
    const CType *vector = grouped_vector(type);
    if (!vector) {
        copy_bytes(l, to, from, ctype_size(type));
        return;
    }
    Operand parts[MOST_GROUPED_VECTORS] = {0};
    uint32_t count = ctype_size(type) / vector->size;
    for (uint32_t i = 0; i < count; i++)
        parts[i] = load_place(l, place_at(l, from, i * vector->size), vector);
    for (uint32_t i = 0; i < count; i++)
        store_place(l, place_at(l, to, i * vector->size), vector, parts[i]);
}

Operand load_place(Lowering *l, Place place, const CType *type) {
    if (place.register_name)
        return read_named_register(l, place.register_name, type, true);
    if (type->kind == CTYPE_VECTOR && !type->in_register)
        return copy_to_temporary(l, place, type);
    if (ctype_is_record(type)) {
        place.is_volatile = is_volatile_record(place, type);
        return place.is_volatile ? copy_to_temporary(l, place, type)
                                 : (Operand){place.address, NULL, place.align};
    }
    if (type->kind == CTYPE_COMPLEX) {
        Value *real = load_place(l, place, type->base).value;
        Place second = place_at(l, place, ctype_size(type->base));
        return (Operand){real, load_place(l, second, type->base).value, 0};
    }
    if (place.bit_field)
        return scalar_operand(load_bit_field(l, place, ir_type(type)));
    return scalar_operand(
        build_load(&l->b, ir_type(type), place.address, typed_access(l, place, type)));
}

Operand store_place(Lowering *l, Place place, const CType *type, Operand operand) {
    if (place.register_name) {
        write_named_register(l, place.register_name, type, operand);
    } else if (stays_in_memory(type)) {
        place.is_volatile |= type->tag && is_volatile_record(place, type);
        copy_record(l, place, plain_place(operand.value, operand.align), type);
    } else if (type->kind == CTYPE_COMPLEX) {
        store_place(l, place, type->base, scalar_operand(operand.value));
        store_place(l, place_at(l, place, ctype_size(type->base)), type->base,
                    scalar_operand(operand.imaginary));
    } else if (place.bit_field) {
        operand.value = store_bit_field(l, place, operand.value);
    } else {
        build_store(&l->b, place.address, operand.value, typed_access(l, place, type));
    }
    return operand;
}

Place operand_place(Lowering *l, Operand operand, const CType *type) {
    if (stays_in_memory(type))
        return (Place){operand.value, operand.align, .may_alias = true};
    Place place = temporary_place(l, type);
    store_place(l, place, type, operand);
    return place;
}

Value *operand_to_bits(Lowering *l, Operand operand, const CType *type) {
    if (has_one_value(type))
        return value_to_bits(l, operand.value);
    Place place = operand_place(l, operand, type);
    return build_load(&l->b, type_int(ctype_size(type) * 8), place.address, place_access(place));
}

Operand operand_from_bits(Lowering *l, Value *bits, const CType *type) {
    if (has_one_value(type))
        return scalar_operand(value_from_bits(l, bits, ir_type(type)));
    Place place = temporary_place(l, type);
    build_store(&l->b, place.address, bits, place_access(place));
    return load_place(l, place, type);
}
