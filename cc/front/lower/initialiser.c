// Initialises automatic objects. Many constants are copied from a read-only template; few are
// stored one by one, over zeros. Either way the other items follow, in order.
#include <string.h>

#include "cc/front/lower/lowering.h"
#include "cc/front/sema/init.h"

enum {
    MIN_TEMPLATE_ITEMS = 6,       // constants other than zero
    TEMPLATE_BYTES_PER_ITEM = 12, // about what storing one would take in code
    MAX_SEPARATE_GAPS = 2,
};

// Evaluates a scalar that can be written into data. A label's address belongs to this copy of the
// function, so it can't.
static bool evaluate_item(const InitItem *item, CConstant *constant) {
    return item->value && ctype_is_scalar(item->value->type) &&
           constant_evaluate(item->value, constant) && !constant->base.label &&
           !(constant_is_address(constant) && (item->bit_field || item->size != WORD_BYTES));
}

static bool is_constant_item(const InitItem *item) {
    CConstant constant;
    return !item->value || evaluate_item(item, &constant);
}

bool initialiser_is_constant(const Initialiser *init) {
    for (uint32_t i = 0; i < init->items.count; i++)
        if (!is_constant_item(&init->items.items[i]))
            return false;
    return !init->before;
}

static void write_item(Arena *arena, StaticData *data, const InitItem *item) {
    CConstant constant;
    if (!item->value)
        memcpy(data->bytes + item->offset, item->bytes, item->size);
    else if (evaluate_item(item, &constant))
        init_write_constant(arena, data, item, constant);
}

static uint32_t item_end(const InitItem *item) {
    return (uint32_t)((init_item_end_bit(item) + 7) / 8);
}

static uint32_t items_end(const Initialiser *init) {
    return init->items.count > 0 ? item_end(&vec_last(&init->items)) : 0;
}

// Read-only data that holds the constant items, and zeros elsewhere.
static Symbol *initialiser_symbol(Lowering *l, const Initialiser *init, uint32_t size,
                                  uint32_t align) {
    Arena *arena = l->ctx->arena;
    StaticData data = {.size = items_end(init)};
    data.bytes = arena_alloc(arena, data.size);
    for (uint32_t i = 0; i < init->items.count; i++)
        write_item(arena, &data, &init->items.items[i]);
    return constant_symbol(l->owner, &data, size, align);
}

static void copy_symbol(Lowering *l, Place place, Symbol *symbol) {
    copy_bytes(l, place, plain_place(const_symbol(l->func, symbol, 0), symbol->align),
               symbol->size);
}

static void store_item(Lowering *l, Place object, const InitItem *item) {
    if (item->bit_field) {
        Place place = place_at(l, object, item->offset - item->bit_field->offset);
        place.bit_field = item->bit_field;
        store_bit_field(l, place, lower_scalar(l, item->value));
    } else if (item->value) {
        lower_into(l, place_at(l, object, item->offset), item->value);
    } else if (item->size > 0) {
        Place place = place_at(l, object, item->offset);
        StaticData data = {.bytes = arena_copy(l->ctx->arena, item->bytes, item->size),
                           .size = item->size};
        copy_symbol(l, place,
                    constant_symbol(l->owner, &data, item->size, MIN(place.align, WORD_BYTES)));
    }
}

static bool wants_template(const Initialiser *init) {
    if (init->items.count < MIN_TEMPLATE_ITEMS)
        return false;
    uint32_t constants = 0;
    for (uint32_t i = 0; i < init->items.count; i++)
        constants +=
            !init_item_is_zero(&init->items.items[i]) && is_constant_item(&init->items.items[i]);
    return constants >= MIN_TEMPLATE_ITEMS &&
           items_end(init) / constants <= TEMPLATE_BYTES_PER_ITEM;
}

// The template leaves out a long tail of zeros.
static void initialise_from_template(Lowering *l, Place place, uint32_t size,
                                     const Initialiser *init) {
    uint32_t copied = MIN(align_up(items_end(init), WORD_BYTES), size);
    if (size - copied <= TEMPLATE_BYTES_PER_ITEM)
        copied = size;
    copy_symbol(l, place, initialiser_symbol(l, init, copied, MIN(place.align, WORD_BYTES)));
    if (copied < size)
        zero_bytes(l, place_at(l, place, copied), size - copied);
    for (uint32_t i = 0; i < init->items.count && has_room(l); i++)
        if (!is_constant_item(&init->items.items[i]))
            store_item(l, place, &init->items.items[i]);
}

// Whether a store of its own sets all the item's bytes.
static bool covers_bytes(const InitItem *item, bool skip_zeros) {
    return !item->bit_field && !(skip_zeros && init_item_is_zero(item));
}

// Zeroes the gaps between the items one by one, or if there are many, all from first to last.
static void zero_gaps(Lowering *l, Place place, uint32_t size, const Initialiser *init,
                      bool skip_zeros) {
    struct {
        uint32_t start, end;
    } gaps[MAX_SEPARATE_GAPS] = {0};
    uint32_t count = 0, covered = 0;
    bool merged = false;
    for (uint32_t i = 0; i <= init->items.count; i++) {
        const InitItem *item = i < init->items.count ? &init->items.items[i] : NULL;
        if (item && !covers_bytes(item, skip_zeros))
            continue;
        uint32_t next = item ? item->offset : size;
        if (next > covered) {
            merged |= count == MAX_SEPARATE_GAPS;
            if (merged)
                count = 1;
            else
                gaps[count++].start = covered;
            gaps[count - 1].end = next;
        }
        covered = item ? item_end(item) : size;
    }
    for (uint32_t i = 0; i < count; i++)
        zero_bytes(l, place_at(l, place, gaps[i].start), gaps[i].end - gaps[i].start);
}

void lower_initialiser(Lowering *l, Place place, const CType *type, const Initialiser *init) {
    uint32_t size = ctype_size(type);
    if (init->before)
        lower_discarded(l, init->before);
    if (type->in_register) {
        store_place(l, place, type, scalar_operand(lower_vector_initialiser(l, type, init)));
        return;
    }
    const CType *element = type;
    while (element->kind == CTYPE_ARRAY)
        element = element->base;
    place.may_alias |= stays_in_memory(element) || element->may_alias; // an item may be in a union
    if (wants_template(init)) {
        initialise_from_template(l, place, size, init);
        return;
    }
    // Zeros are left to `memset` if there are many, or if it is needed anyway.
    uint32_t zeros = 0;
    for (uint32_t i = 0; i < init->items.count; i++)
        zeros += init_item_is_zero(&init->items.items[i]);
    bool skip_zeros = zeros >= MIN_TEMPLATE_ITEMS || items_end(init) < size;
    zero_gaps(l, place, size, init, skip_zeros);
    for (uint32_t i = 0; i < init->items.count && has_room(l); i++) {
        const InitItem *item = &init->items.items[i];
        if (!init_item_is_zero(item) || covers_bytes(item, skip_zeros))
            store_item(l, place, item);
    }
}
