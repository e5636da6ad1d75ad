// Finishes a flattened initialiser: settles which stores override which, by a sweep in order of
// address, and evaluates a static one to bytes and addresses.
#include <stdlib.h>
#include <string.h>

#include "cc/front/pp/preprocess.h"
#include "cc/front/sema/init.h"

uint64_t init_item_first_bit(const InitItem *item) {
    return (uint64_t)item->offset * 8 + (item->bit_field ? item->bit_field->bit_offset : 0);
}

uint64_t init_item_end_bit(const InitItem *item) {
    return init_item_first_bit(item) +
           (item->bit_field ? item->bit_field->bit_width : (uint64_t)item->size * 8);
}

typedef struct {
    InitItem item;
    uint32_t order;
    bool is_overridden;
} Store;

typedef VEC(Store) StoreVec;

static int compare_stores(const void *left, const void *right) {
    const Store *a = left, *b = right;
    uint64_t x = init_item_first_bit(&a->item), y = init_item_first_bit(&b->item);
    if (x != y)
        return x < y ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static int compare_offsets(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

// Where the items start and end, in order. Empty if no item is of bytes.
static U32Vec find_borders(Arena *arena, const Initialiser *init) {
    U32Vec borders = {0};
    bool has_bytes = false;
    for (uint32_t i = 0; i < init->items.count; i++)
        has_bytes |= init->items.items[i].bytes != NULL;
    if (!has_bytes)
        return borders;
    for (uint32_t i = 0; i < init->items.count; i++) {
        const InitItem *item = &init->items.items[i];
        vec_push(arena, &borders, item->offset);
        vec_push(arena, &borders, (uint32_t)((init_item_end_bit(item) + 7) / 8));
    }
    qsort(borders.items, borders.count, sizeof *borders.items, compare_offsets);
    return borders;
}

// There must be one.
static uint32_t border_after(U32Vec borders, uint32_t offset) {
    uint32_t low = 0, high = borders.count - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (borders.items[middle] <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return borders.items[low];
}

// Bytes are cut wherever another item starts or ends, since some may be overridden and the rest
// kept.
static StoreVec sorted_stores(Arena *arena, const Initialiser *init) {
    U32Vec borders = find_borders(arena, init);
    StoreVec stores = {0};
    vec_reserve(arena, &stores, init->items.count);
    for (uint32_t i = 0; i < init->items.count; i++) {
        InitItem item = init->items.items[i];
        if (!item.bytes)
            vec_push(arena, &stores, (Store){item, i, false});
        for (uint32_t end = item.offset + item.size; item.bytes && item.offset < end;) {
            item.size = border_after(borders, item.offset) - item.offset;
            vec_push(arena, &stores, (Store){item, i, false});
            item.offset += item.size;
            item.bytes += item.size;
        }
    }
    qsort(stores.items, stores.count, sizeof(Store), compare_stores);
    return stores;
}

static void mark_overridden(Arena *arena, StoreVec stores) {
    U32Vec open = {0}; // earlier stores that may still overlap a later one
    for (uint32_t i = 0; i < stores.count; i++) {
        Store *store = &stores.items[i];
        uint32_t kept = 0;
        bool is_covered = false;
        for (uint32_t j = 0; j < open.count; j++) {
            Store *other = &stores.items[open.items[j]];
            uint64_t end = init_item_end_bit(&other->item);
            if (end <= init_item_first_bit(&store->item))
                continue;
            bool is_newer = store->order > other->order;
            (is_newer ? other : store)->is_overridden = true;
            is_covered |= !is_newer && end >= init_item_end_bit(&store->item);
            if (!is_newer || end > init_item_end_bit(&store->item))
                open.items[kept++] = open.items[j];
        }
        open.count = kept;
        if (!is_covered)
            vec_push(arena, &open, i);
    }
}

void init_resolve_overrides(Sema *sema, Initialiser *init) {
    Arena scratch = {0};
    StoreVec stores = sorted_stores(&scratch, init);
    mark_overridden(&scratch, stores);
    init->items.count = 0;
    for (uint32_t i = 0; i < stores.count; i++) {
        const InitItem *item = &stores.items[i].item;
        InitItem *last = init->items.count ? &vec_last(&init->items) : NULL;
        if (stores.items[i].is_overridden || (!item->value && !item->bytes))
            continue;
        if (last && last->bytes && last->bytes + last->size == item->bytes &&
            last->offset + last->size == item->offset)
            last->size += item->size;
        else
            vec_push(sema->arena, &init->items, *item);
    }
    arena_free(&scratch);
}

// ---- Static data ----

typedef struct {
    Sema *sema;
    StaticData *data;
} Writer;

static bool write_items(const Writer *writer, uint32_t offset, const Initialiser *init);

static void write_bits(StaticData *data, uint64_t first, unsigned count, uint64_t bits) {
    bits &= low_bits(count);
    for (uint64_t at = first; bits != 0; at += 8 - at % 8) {
        data->bytes[at / 8] |= (uint8_t)(bits << at % 8);
        bits >>= 8 - at % 8;
    }
}

void init_write_constant(Arena *arena, StaticData *data, const InitItem *item, CConstant constant) {
    if (constant_is_address(&constant)) {
        StaticAddress address = {item->offset, (int32_t)sign_extend(constant.bits, POINTER_BITS),
                                 constant.base};
        vec_push(arena, &data->addresses, address);
        return;
    }
    uint64_t first = init_item_first_bit(item);
    unsigned width = (unsigned)(init_item_end_bit(item) - first);
    if (item->value->type->kind == CTYPE_COMPLEX) {
        width /= 2;
        write_bits(data, first + width, width, constant.imaginary);
    }
    write_bits(data, first, width, constant.bits);
}

static void copy_data(const Writer *writer, const InitItem *item, const StaticData *from,
                      uint32_t start) {
    if (start < from->size)
        memcpy(writer->data->bytes + item->offset, from->bytes + start,
               MIN(item->size, from->size - start));
    for (uint32_t i = 0; i < from->addresses.count; i++) {
        StaticAddress address = from->addresses.items[i];
        if (address.offset - start >= item->size)
            continue;
        address.offset += item->offset - start;
        vec_push(writer->sema->arena, &writer->data->addresses, address);
    }
}

// Copies a compound literal, or a constant aggregate or a part of one.
static bool write_copy(const Writer *writer, const InitItem *item, Expr *place) {
    if (place->kind == EXPR_COMPOUND_LITERAL)
        return write_items(writer, item->offset, place->decl->init);
    CConstant address;
    Expr pointer = {.kind = EXPR_ADDRESS, .type = writer->sema->types->void_pointer, .a = place};
    if (!constant_require(&pointer, &address) || !address.base.decl)
        return false;
    const Decl *source = address.base.decl;
    if (!source->data || (source->name && ctype_quals(source->type) != QUAL_CONST))
        return false;
    copy_data(writer, item, source->data, (uint32_t)address.bits);
    return true;
}

static bool write_value(const Writer *writer, const InitItem *item) {
    const Expr *value = item->value;
    while (value->kind == EXPR_BIT_CAST && value->type->kind == CTYPE_VECTOR)
        value = value->a;
    CConstant constant;
    if (!ctype_is_scalar(value->type) || !constant_require(value, &constant))
        return value->kind == EXPR_LOAD && !item->bit_field && write_copy(writer, item, value->a);
    init_write_constant(writer->sema->arena, writer->data, item, constant);
    return !(item->bit_field && constant_is_address(&constant));
}

static bool is_label_difference(const Expr *value) {
    CConstant a, b;
    while (value->kind == EXPR_CONVERT)
        value = value->a;
    return (value->kind == EXPR_SUB || value->kind == EXPR_PTR_DIFF) &&
           constant_require(value->a, &a) && constant_require(value->b, &b) && a.base.label &&
           b.base.label;
}

// Reports only the first fault, and so always succeeds.
static bool write_items(const Writer *writer, uint32_t offset, const Initialiser *init) {
    for (uint32_t i = 0; i < init->items.count; i++) {
        InitItem item = init->items.items[i];
        item.offset += offset;
        if (item.bytes) {
            memcpy(writer->data->bytes + item.offset, item.bytes, item.size);
        } else if (!write_value(writer, &item)) {
            expr_error(writer->sema, item.value,
                       is_label_difference(item.value)
                           ? "the difference of two labels is not supported in a static initialiser"
                           : "the initialiser of a static object must be constant");
            break;
        }
    }
    return true;
}

StaticData *init_evaluate(Sema *sema, const Initialiser *init, SourceLoc loc) {
    StaticData *data = NEW(sema->arena, StaticData);
    uint32_t count = init->items.count;
    while (count > 0 && init_item_is_zero(&init->items.items[count - 1]))
        count--;
    uint64_t size = count > 0 ? (init_item_end_bit(&init->items.items[count - 1]) + 7) / 8 : 0;
    if (!pp_has_room(sema->pp, size, loc))
        return data;
    data->size = (uint32_t)size;
    data->bytes = arena_alloc(sema->arena, data->size);
    write_items(&(Writer){sema, data}, 0, init);
    return data;
}
