// Makes types and answers simple questions about them. Each type remembers the pointer to it and
// its qualified variants, so the common derivations are made only once.
#include "cc/front/types/ctype.h"

typedef struct CTypeCache {
    const CType *pointer;
    const CType *next_qualified; // links the variants, starting from the plain type
} CTypeCache;

static CType *copy_type(CTypeTable *table, const CType *model) {
    struct CachedType {
        CType type;
        CTypeCache cache;
    } *made = NEW(table->arena, struct CachedType);
    made->type = *model;
    made->type.plain = &made->type;
    made->type.cache = &made->cache;
    return &made->type;
}

static CType *derive(CTypeTable *table, CTypeKind kind, const CType *base) {
    return copy_type(
        table,
        &(CType){.kind = kind, .base = base, .depth = base->depth + 1U, .parts = base->parts + 1});
}

static void add_basic(CTypeTable *table, CTypeKind kind, ScalarLayout layout, bool is_signed) {
    CType model = {.kind = kind, .size = layout.size, .own_align = layout.align};
    model.is_signed = is_signed;
    table->basic[kind] = copy_type(table, &model);
}

static const CType *make_va_list(CTypeTable *table, NameTable *names) {
    Tag *tag = ctype_new_tag(table, CTYPE_STRUCT, name_of(names, "__va_list"), 0);
    Member next = {.name = name_of(names, "__ap"), .type = table->void_pointer, .parent = tag};
    vec_push(table->arena, &tag->members, next);
    ctype_lay_out(tag, 0);
    return tag->type;
}

void ctype_table_init(CTypeTable *table, Arena *arena, NameTable *names, const DataLayout *layout) {
    const ScalarLayout byte = {1, 1};
    const ScalarLayout integers[] = {byte, layout->short_int, layout->plain_int, layout->long_int,
                                     layout->long_long};
    *table = (CTypeTable){.arena = arena, .layout = layout};
    add_basic(table, CTYPE_ERROR, byte, false);
    add_basic(table, CTYPE_VOID, byte, false);
    add_basic(table, CTYPE_BOOL, byte, false);
    add_basic(table, CTYPE_CHAR, byte, layout->char_is_signed);
    for (unsigned i = 0; i < 2 * COUNT_OF(integers); i++)
        add_basic(table, (CTypeKind)(CTYPE_SCHAR + i), integers[i / 2], i % 2 == 0);
    add_basic(table, CTYPE_FP16, layout->half, false);
    add_basic(table, CTYPE_FLOAT16, layout->half, false);
    add_basic(table, CTYPE_FLOAT, layout->single, false);
    add_basic(table, CTYPE_DOUBLE, layout->double_float, false);
    add_basic(table, CTYPE_LONG_DOUBLE, layout->long_double, false);

    table->size_type = table->wchar_type = table->basic[CTYPE_UINT];
    table->ptrdiff_type = table->basic[CTYPE_INT];
    table->char16_type = table->basic[CTYPE_USHORT];
    table->char32_type = table->basic[CTYPE_ULONG];
    table->void_pointer = ctype_pointer(table, table->basic[CTYPE_VOID]);
    CType *nullptr_type = ctype_variant(table, table->void_pointer);
    nullptr_type->is_nullptr = true;
    table->nullptr_type = nullptr_type;
    table->va_list_type = make_va_list(table, names);
}

const CType *ctype_qualified(CTypeTable *table, const CType *type, unsigned quals) {
    if ((quals & ~ctype_quals(type)) == 0 || type->kind == CTYPE_ERROR)
        return type;
    if (type->kind == CTYPE_ARRAY) {
        CType *array = copy_type(table, type);
        array->base = ctype_qualified(table, type->base, quals);
        array->typedef_name = NULL;
        return array;
    }
    quals |= type->quals;
    const CType *last = type->plain;
    for (; last->cache->next_qualified; last = last->cache->next_qualified)
        if (last->cache->next_qualified->quals == quals)
            return last->cache->next_qualified;
    CType *variant = copy_type(table, type);
    variant->quals = (uint8_t)quals;
    variant->plain = type->plain;
    last->cache->next_qualified = variant;
    return variant;
}

const CType *ctype_pointer(CTypeTable *table, const CType *pointee) {
    if (!pointee->cache->pointer) {
        CType *pointer = derive(table, CTYPE_POINTER, pointee);
        pointer->size = table->layout->pointer.size;
        pointer->own_align = table->layout->pointer.align;
        pointee->cache->pointer = pointer;
    }
    return pointee->cache->pointer;
}

const CType *ctype_complex(CTypeTable *table, const CType *part) {
    CType *type = derive(table, CTYPE_COMPLEX, table->basic[ctype_underlying(part)->kind]);
    type->size = 2 * type->base->size;
    type->own_align = type->base->own_align;
    return type;
}

CType *ctype_vector(CTypeTable *table, const CType *lane, uint32_t count) {
    CType *vector = derive(table, CTYPE_VECTOR, lane);
    vector->count = count;
    vector->size = count * lane->size;
    vector->own_align = (uint8_t)MIN(vector->size, table->layout->max_align);
    return vector;
}

const CType *ctype_array(CTypeTable *table, const CType *element, ArrayBound bound,
                         uint32_t count) {
    CType *array = derive(table, CTYPE_ARRAY, element);
    array->bound = bound;
    array->count = count;
    array->size = count * ctype_size(element);
    return array;
}

const CType *ctype_variable_array(CTypeTable *table, const CType *element, Decl *length) {
    CType *array = derive(table, CTYPE_ARRAY, element);
    array->bound = ARRAY_VARIABLE;
    array->length = length;
    return array;
}

CType *ctype_function(CTypeTable *table, const CType *result) {
    CType *function = derive(table, CTYPE_FUNCTION, result);
    function->size = function->own_align = 1;
    return function;
}

CType *ctype_variant(CTypeTable *table, const CType *type) {
    return copy_type(table, type->plain);
}

Tag *ctype_new_tag(CTypeTable *table, CTypeKind kind, const Name *name, SourceLoc loc) {
    Tag *tag = NEW(table->arena, Tag);
    *tag = (Tag){.kind = kind, .name = name, .loc = loc, .id = table->tag_count++};
    tag->type = copy_type(table, &(CType){.kind = kind, .tag = tag});
    if (kind == CTYPE_ENUM)
        tag->integer = table->basic[CTYPE_UINT];
    return tag;
}

const CType *ctype_integer_of_size(const CTypeTable *table, uint32_t size, bool is_signed) {
    for (unsigned kind = CTYPE_SCHAR + !is_signed; kind <= CTYPE_ULONG_LONG; kind += 2)
        if (table->basic[kind]->size == size)
            return table->basic[kind];
    return NULL;
}

bool ctype_is_complete(const CType *type) {
    if (type->tag)
        return type->tag->is_complete;
    if (type->kind == CTYPE_ARRAY)
        return type->bound != ARRAY_UNBOUNDED;
    return type->kind != CTYPE_VOID && type->kind != CTYPE_FUNCTION;
}

bool ctype_has_variable_size(const CType *type) {
    for (; type->kind == CTYPE_ARRAY; type = type->base)
        if (type->bound == ARRAY_VARIABLE)
            return true;
    return false;
}

bool ctype_is_variably_modified(const CType *type) {
    for (; type; type = type->base)
        if (type->bound == ARRAY_VARIABLE)
            return true;
    return false;
}

uint32_t ctype_own_align(const CType *type) {
    if (type->kind == CTYPE_ARRAY) // in GCC, `_Atomic` elements do not raise it
        return ctype_align(type->base->plain);
    return type->tag ? MAX(type->tag->align, 1) : type->own_align;
}

uint32_t ctype_align(const CType *type) {
    uint32_t align = type->align ? type->align : ctype_own_align(type);
    uint32_t size = ctype_size(type);
    if ((type->quals & QUAL_ATOMIC) && is_power_of_two(size) && size <= 16)
        return MAX(align, MIN(size, 8));
    return align;
}

unsigned ctype_quals(const CType *type) {
    while (type->kind == CTYPE_ARRAY)
        type = type->base;
    return type->quals;
}
