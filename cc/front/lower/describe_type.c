// Describes C's types. Members wait on a work list, so recursion goes no deeper than a declarator.
#include "cc/front/lower/describe.h"

static const struct {
    char name[20];
    DebugTypeKind kind;
} basic_types[] = {
    [CTYPE_BOOL] = {"_Bool", DEBUG_BOOLEAN},
    [CTYPE_CHAR] = {"char", DEBUG_UNSIGNED_CHAR},
    [CTYPE_SCHAR] = {"signed char", DEBUG_SIGNED_CHAR},
    [CTYPE_UCHAR] = {"unsigned char", DEBUG_UNSIGNED_CHAR},
    [CTYPE_SHORT] = {"short", DEBUG_SIGNED},
    [CTYPE_USHORT] = {"unsigned short", DEBUG_UNSIGNED},
    [CTYPE_INT] = {"int", DEBUG_SIGNED},
    [CTYPE_UINT] = {"unsigned int", DEBUG_UNSIGNED},
    [CTYPE_LONG] = {"long", DEBUG_SIGNED},
    [CTYPE_ULONG] = {"unsigned long", DEBUG_UNSIGNED},
    [CTYPE_LONG_LONG] = {"long long", DEBUG_SIGNED},
    [CTYPE_ULONG_LONG] = {"unsigned long long", DEBUG_UNSIGNED},
    [CTYPE_FP16] = {"__fp16", DEBUG_FLOAT},
    [CTYPE_FLOAT16] = {"_Float16", DEBUG_FLOAT},
    [CTYPE_FLOAT] = {"float", DEBUG_FLOAT},
    [CTYPE_DOUBLE] = {"double", DEBUG_FLOAT},
    [CTYPE_LONG_DOUBLE] = {"long double", DEBUG_FLOAT},
};

static DebugType *new_type(Describer *d, DebugTypeKind kind, const DebugType *base) {
    DebugType *type = NEW(d->debug->arena, DebugType);
    *type = (DebugType){.id = d->debug->types.count, .kind = kind, .base = base};
    vec_push(d->debug->arena, &d->debug->types, type);
    return type;
}

// For the types that their kind, base and size say all about.
static DebugType *derived(Describer *d, DebugTypeKind kind, const DebugType *base, uint32_t size) {
    uint64_t key = (uint64_t)size << 32 | (base ? base->id + 1 : 0) << 5 | kind;
    MapValue *known = map_slot(d->debug->arena, &d->derived, key);
    if (!known->pointer) {
        DebugType *type = known->pointer = new_type(d, kind, base);
        type->size = size;
    }
    return known->pointer;
}

static const DebugType *basic_type(Describer *d, const CType *type) {
    if (!d->basic[type->kind]) {
        bool is_signed_char = type->kind == CTYPE_CHAR && type->is_signed;
        DebugType *made = d->basic[type->kind] =
            new_type(d, is_signed_char ? DEBUG_SIGNED_CHAR : basic_types[type->kind].kind, NULL);
        made->name = basic_types[type->kind].name;
        made->size = type->size;
    }
    return d->basic[type->kind];
}

static const DebugType *complex_type(Describer *d, const CType *type) {
    const DebugType *part = basic_type(d, type->base);
    DebugTypeKind kind = part->kind == DEBUG_FLOAT ? DEBUG_COMPLEX_FLOAT : DEBUG_COMPLEX_INTEGER;
    DebugType *made = derived(d, kind, part, type->size);
    made->name = arena_printf(d->debug->arena, "complex %s", part->name);
    return made;
}

static const DebugType *array_type(Describer *d, const CType *type) {
    const DebugType *element = describe_type(d, type->base);
    if (type->bound == ARRAY_FIXED)
        return derived(d, DEBUG_ARRAY, element, type->count);
    DebugType *array = new_type(d, DEBUG_ARRAY, element);
    array->is_incomplete = true;
    if (type->bound == ARRAY_VARIABLE && type->length)
        array->length = describe_length(d, type->length);
    return array;
}

static const DebugType *vector_type(Describer *d, const CType *type) {
    DebugType *vector = new_type(d, DEBUG_ARRAY, describe_type(d, type->base));
    vector->size = type->count;
    vector->is_vector = true;
    return vector;
}

static const DebugType *function_type(Describer *d, const CType *type) {
    DebugType *function = new_type(d, DEBUG_FUNCTION, describe_type(d, type->base));
    function->has_prototype = type->has_prototype;
    function->is_variadic = type->is_variadic;
    for (uint32_t i = 0; type->has_prototype && i < type->count; i++) {
        DebugMember param = {.type = describe_type(d, type->params[i])};
        vec_push(d->debug->arena, &function->members, param);
    }
    return function;
}

static const DebugType *tagged_type(Describer *d, const Tag *tag) {
    DebugType *made = map_pointer(&d->types, (uintptr_t)tag);
    if (made)
        return made;
    DebugTypeKind kind = tag->kind == CTYPE_ENUM     ? DEBUG_ENUM
                         : tag->kind == CTYPE_STRUCT ? DEBUG_STRUCT
                                                     : DEBUG_UNION;
    made = new_type(d, kind, tag->integer ? basic_type(d, tag->integer) : NULL);
    made->name = tag->name ? tag->name->text : NULL;
    made->loc = tag->loc;
    made->size = tag->size;
    made->is_incomplete = !tag->is_complete;
    map_slot(d->debug->arena, &d->types, (uintptr_t)tag)->pointer = made;
    vec_push(d->debug->arena, &d->unfilled, tag);
    return made;
}

static const DebugType *unqualified_type(Describer *d, const CType *type) {
    if (type->typedef_name) {
        DebugType *named = new_type(d, DEBUG_TYPEDEF, describe_type(d, type->typedef_of));
        named->name = type->typedef_name->text;
        named->loc = type->typedef_loc;
        return named;
    }
    if (type->tag)
        return tagged_type(d, type->tag);
    switch (type->kind) {
    case CTYPE_VOID: return NULL;
    case CTYPE_COMPLEX: return complex_type(d, type);
    case CTYPE_POINTER: return derived(d, DEBUG_POINTER, describe_type(d, type->base), type->size);
    case CTYPE_VECTOR: return vector_type(d, type);
    case CTYPE_ARRAY: return array_type(d, type);
    case CTYPE_FUNCTION: return function_type(d, type);
    default: return basic_type(d, type);
    }
}

const DebugType *describe_type(Describer *d, const CType *type) {
    static const struct {
        unsigned qualifier;
        DebugTypeKind kind;
    } qualifiers[] = {{QUAL_ATOMIC, DEBUG_ATOMIC},
                      {QUAL_RESTRICT, DEBUG_RESTRICT},
                      {QUAL_VOLATILE, DEBUG_VOLATILE},
                      {QUAL_CONST, DEBUG_CONST}};
    const DebugType *result = map_pointer(&d->types, (uintptr_t)type->plain);
    if (!result) {
        result = unqualified_type(d, type->plain);
        map_slot(d->debug->arena, &d->types, (uintptr_t)type->plain)->pointer = (void *)result;
    }
    unsigned added = type->quals & ~(type->typedef_name ? type->typedef_of->quals : 0U);
    for (size_t i = 0; i < COUNT_OF(qualifiers); i++)
        if (added & qualifiers[i].qualifier)
            result = derived(d, qualifiers[i].kind, result, 0);
    return result;
}

static void fill(Describer *d, const Tag *tag, DebugType *type) {
    for (uint32_t i = 0; i < tag->enumerators.count; i++) {
        const Decl *enumerator = tag->enumerators.items[i];
        vec_push(d->debug->arena, &type->members,
                 (DebugMember){.name = enumerator->name->text, .value = enumerator->value});
    }
    for (uint32_t i = 0; i < tag->members.count; i++) {
        const Member *member = &tag->members.items[i];
        if (member->is_bit_field && !member->name)
            continue;
        DebugMember made = {member->name ? member->name->text : NULL,
                            describe_type(d, member->type), member->loc,
                            member->is_bit_field ? member->bit_width : 0U,
                            (uint64_t)member->offset * 8 + member->bit_offset};
        vec_push(d->debug->arena, &type->members, made);
    }
}

void describe_members(Describer *d) {
    while (d->unfilled.count > 0) {
        const Tag *tag = vec_pop(&d->unfilled);
        fill(d, tag, map_pointer(&d->types, (uintptr_t)tag));
    }
}
